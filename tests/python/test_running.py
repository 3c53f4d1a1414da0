"""Long work: other threads, Ctrl-C, the progress bar and the end of the interpreter."""

import io
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import cycles
from cycles import _running

# Each takes minutes, so a test that ends has stopped it. bench/package.py times the stops.
LONG_WORK = [
    'cycles.solve("theta:18,19,20", winner_only=True, force=True)',
    'cycles.solve("prism:9", method="parts", force=True)',
    'cycles.solve("house:7", method="reference")',
    'cycles.find_rules("house:3", effort=100, most_rules=1)',
    "cycles.census_totals(16)",
    'list(cycles.table("theta:10..20,a,a+1"))',
]


def python(code):
    return subprocess.Popen(
        [sys.executable, "-c", f"import cycles\n{code}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def join_workers():
    for thread in list(_running._at_work):
        thread.join()


@pytest.fixture
def ctrl_c():
    """The timer's thread can only run if the work has released the GIL."""
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    # A job that a shell puts in the background ignores the signal.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield timer.start
    timer.cancel()
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("work", LONG_WORK)
def test_ctrl_c_ends_the_work_itself(work, ctrl_c):
    ctrl_c()
    with pytest.raises(KeyboardInterrupt):
        eval(work)
    join_workers()
    assert cycles.solve("k4").winner == "second"


def test_a_solution_goes_on_after_ctrl_c(ctrl_c):
    solution = cycles.Solution("house:7", method="reference")
    ctrl_c()
    with pytest.raises(KeyboardInterrupt):
        solution.nimber()
    position = solution.start
    while len(position.legal_moves) > 8:
        position = position.after(
            next(m for m in position.legal_moves if not position.after(m).finished)
        )
    assert solution.nimber(position) == cycles.solve(position).nimber


def test_a_dropped_iterator_stops_its_work():
    rows = cycles.census(16)
    assert next(rows)["edges"] == 16
    del rows
    join_workers()
    assert not _running._at_work


def test_python_can_end_with_an_iterator_open():
    child = python("rows = cycles.census(16); next(rows)")
    assert child.communicate(timeout=120) == ("", "")
    assert child.returncode == 0


def test_solves_in_several_threads_give_what_they_give_alone():
    specs = [f"{family}:{size}" for family in ("fan", "wheel", "cycle") for size in range(3, 8)] * 3
    texts = [cycles.convert(spec, "dot") for spec in specs]

    def solve(text):
        return cycles.solve(io.StringIO(text))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(solve, texts)) == list(map(solve, texts))


@pytest.mark.parametrize(("progress", "shown"), [(True, True), (False, False), (None, False)])
def test_a_bar_shows_where_it_is_wanted(progress, shown, monkeypatch, capfd):
    monkeypatch.setattr(_running, "_QUIET", 0)
    monkeypatch.setattr(_running, "_TICK", 0.001)
    cycles.solve("house:5", method="parts", winner_only=True, progress=progress)
    assert ("Finding values" in capfd.readouterr().err) == shown


def test_the_package_runs_the_command():
    command = [sys.executable, "-m", "cycles", "solve"]
    assert b"all 18 opening moves win" in subprocess.check_output([*command, "two-story-house"])
    assert subprocess.run([*command, "k44"], capture_output=True, check=False).returncode == 2


def test_importing_is_light():
    heavy = "{'networkx', 'anywidget', 'tqdm'}"
    child = python(f"import sys; cycles.solve('k4'); print({heavy} & set(sys.modules))")
    assert child.communicate() == ("set()\n", "")
