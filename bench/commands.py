"""Times all that a user calls, beside the solve that it rests on.

scripts/python bench/commands.py [--program PROGRAM] [WORD...]
"""

import argparse
import contextlib
import functools
import inspect
import multiprocessing
import os
import random
import re
import shlex
import string
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import cycles

LIMIT_SECONDS = 15
# Nobody feels less than this, so a quicker solve, or none, counts as this much in a ratio.
FELT_SECONDS = 0.01
# Quick work is repeated, and its best time counts, until it has had this long or three runs.
REPEAT_SECONDS = 0.2

# A small and a large input for each kind of work. The program was tuned to none of them.
# glued-N is a seeded board with N edges.
SOLVED = ("glued-11", "glued-24")
THREADS = ("lock:5,2,3", "lock:17,9,12")
LISTED = ("glued-8", "glued-13")
ANSWERED = ("glued-11", "glued-18")
PAGED = ("glued-8", "glued-15")
PAIRED = ("glued-8", "glued-14")
RULED = ("glued-6", "glued-10")
DRAWN = ("glued-11", "grid:17x26")
FAMILIES = ("lock:3..5,1..3,2", "lock:3..14,1..9,2")
EDGES = ("5", "10")
LEGS = ("lock:5,1,n", "spokes:4,7,n")
THREADED = ("theta:2,a,3", "lock:4,a,b")
NO_INPUT = ("",)

Work = Callable[[], object]


def solve_of(board: str) -> Work:
    return lambda: cycles.solve(board)


def solves_of(rows: Iterable[Mapping[str, object]]) -> Work:
    """A survey rests on a solve of each of its boards. Listing the boards is not timed."""
    positions = [row["position"] for row in rows]
    return lambda: [cycles.solve(each) for each in positions if isinstance(each, cycles.Position)]


def table_solves(spec: str) -> Work:
    return solves_of(cycles.table(spec))


def census_solves(edges: str) -> Work:
    return solves_of(cycles.census(int(edges)))


class Case(NamedTuple):
    """A call, with {} for its input. It is a command's arguments unless it has a `function`."""

    call: str
    inputs: tuple[str, ...]
    rests_on: str | Callable[[str], Work] | None
    """A command's arguments, or what makes the solves in Python."""
    function: Callable[[str], object] | None = None
    before: tuple[str, ...] = ()
    """Commands that write the files which the call reads. They are not timed."""


SOLVE = "solve {}"
WRITE_STRATEGY = ("strategy {} -o {}.strategy",)
WRITE_CERTIFICATE = ("prove {} --winner -o {}.json",)
WRITE_STORE = ("solve {} --workdir {}.store --keep",)
WRITE_SHARDS = tuple(f"census --edges {{}} --shard {k}/2 --workdir {{}}.shards" for k in (1, 2))

CASES = [
    Case(SOLVE, SOLVED + THREADS, SOLVE),
    Case("info {}", SOLVED + THREADS, SOLVE),
    Case("analyze {}", SOLVED + THREADS, SOLVE),
    Case("positions {}", LISTED, SOLVE),
    Case("strategy {}", ANSWERED, SOLVE),
    Case("strategy {} --find-pairing", PAIRED, SOLVE),
    Case("strategy {} --find-rules --enough 10", RULED, SOLVE),
    Case("draw {}", DRAWN, None),
    Case("draw {} --values", SOLVED + THREADS, SOLVE),
    Case("tree {}", SOLVED, SOLVE),
    Case("play {} --as second", SOLVED, SOLVE),
    Case("play {} --html page.html", PAGED, SOLVE),
    Case("gadget {} --terminals a,b", ANSWERED, SOLVE),
    Case("gadget --search 2 --edges {}", EDGES, "census --edges {}"),
    Case("prove {}", LEGS, None),
    Case("prove {} --winner", THREADED, None),
    Case("verify {}.json", THREADED, "prove {} --winner", before=WRITE_CERTIFICATE),
    Case("table {}", FAMILIES, table_solves),
    Case("census --edges {}", EDGES, census_solves),
    Case("merge {}.shards", EDGES, None, before=WRITE_SHARDS),
    Case("game kayles {}", ("11", "1..59"), "game kayles {}"),
    Case("convert {} --to graphml", DRAWN, None),
    Case("verify {}.strategy", ANSWERED, SOLVE, before=WRITE_STRATEGY),
    Case("verify {}.store", ANSWERED, SOLVE, before=WRITE_STORE),
    Case("bench {} --repeats 1", ANSWERED, SOLVE),
    Case("boards", NO_INPUT, None),
    Case("solve({})", SOLVED, solve_of, cycles.solve),
    Case("predict({})", SOLVED, solve_of, cycles.predict),
    Case("analyze({})", SOLVED, solve_of, cycles.analyze),
    Case("positions({})", LISTED, solve_of, lambda board: sum(1 for _ in cycles.positions(board))),
    Case("find_strategy({})", ANSWERED, solve_of, cycles.find_strategy),
    Case(
        "find_rules({}, enough=10)",
        RULED,
        solve_of,
        lambda board: cycles.find_rules(board, enough=10),
    ),
    Case("find_proof({})", DRAWN, None, cycles.find_proof),
    Case(
        "read_strategy({}.strategy)",
        ANSWERED,
        solve_of,
        lambda board: cycles.read_strategy(f"{board}.strategy"),
        WRITE_STRATEGY,
    ),
    Case(
        'Gadget({}, "a,b").heap', ANSWERED, solve_of, lambda board: cycles.Gadget(board, "a,b").heap
    ),
    Case("find_heaps(2, {})", EDGES, census_solves, lambda edges: cycles.find_heaps(2, int(edges))),
    Case(
        "draw_heaps(find_heaps(1, {}))",
        ("5", "8"),
        census_solves,
        lambda edges: cycles.draw_heaps(cycles.find_heaps(1, int(edges))),
    ),
    Case("prove({})", LEGS, None, cycles.prove),
    Case(
        "prove({}, winner_only=True)",
        THREADED,
        None,
        lambda family: cycles.prove(family, winner_only=True),
    ),
    Case(
        "verify_theorem({}.json)",
        THREADED,
        "prove {} --winner",
        lambda family: cycles.verify_theorem(f"{family}.json"),
        WRITE_CERTIFICATE,
    ),
    Case("draw({})", DRAWN, None, cycles.draw),
    Case("draw_tree({})", SOLVED, solve_of, cycles.draw_tree),
    Case("convert({})", DRAWN, None, cycles.convert),
    Case("boards({})", DRAWN, None, lambda source: list(cycles.boards(source))),
    Case("table({})", FAMILIES, table_solves, lambda spec: list(cycles.table(spec))),
    Case("heat_map({})", FAMILIES, table_solves, cycles.heat_map),
    Case("census({})", EDGES, census_solves, lambda edges: list(cycles.census(int(edges)))),
    Case("census_totals({})", EDGES, census_solves, lambda edges: cycles.census_totals(int(edges))),
    Case("gpu_status()", NO_INPUT, None, lambda _: cycles.gpu_status()),
    Case(
        "Solution({}).best_move()",
        SOLVED,
        solve_of,
        lambda board: cycles.Solution(board).best_move(),
    ),
    Case(
        "Store({}.store).best_move()",
        ANSWERED,
        solve_of,
        lambda board: cycles.Store(f"{board}.store").best_move(),
        WRITE_STORE,
    ),
]


def glued(edges: int) -> str:
    """A board of triangles, squares and pentagons, each glued to a random edge of the rim."""
    chance = random.Random(edges)
    letters = iter(string.ascii_lowercase[3:])
    rim, cells, left = ["ab", "bc", "ca"], ["abc"], edges - 3
    while left:
        added = chance.choice([n for n in (2, 3, 4) if n == left or n <= left - 2])
        edge = rim.pop(chance.randrange(len(rim)))
        cell = edge[0] + "".join(next(letters) for _ in range(added - 1)) + edge[1]
        rim += [cell[at : at + 2] for at in range(added)]
        cells.append(cell)
        left -= added
    return "cells:" + ",".join(cells)


def best_time(work: Work) -> float:
    times: list[float] = []
    while len(times) < 3 and sum(times) < REPEAT_SECONDS:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def time_made_work(make: Callable[[str], Work], given: str) -> float:
    warnings.simplefilter("ignore", cycles.CyclesWarning)
    return best_time(make(given))


def call_of(index: int, given: str) -> Work:
    """A lambda cannot be sent to another process, so the case goes by its index."""
    function = CASES[index].function
    assert function
    return lambda: function(given)


@functools.cache
def time_python(make: Callable[[str], Work], given: str) -> float:
    """The work has a process of its own, which can be ended, and which no other has warmed."""
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(time_made_work, (make, given)).get(LIMIT_SECONDS)
        except multiprocessing.TimeoutError:
            return LIMIT_SECONDS


def run(program: Path, arguments: str) -> None:
    done = subprocess.run(
        [program, *shlex.split(arguments)],
        input=b"quit\n",
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        timeout=LIMIT_SECONDS,
        check=False,
    )
    # A search that finds nothing exits with 1 too, but it reports no error.
    if done.returncode not in (0, 1) or b"error" in done.stderr:
        sys.exit(f"cycles {arguments} exited with {done.returncode}: {done.stderr.decode()}")


run_once = functools.cache(run)


@functools.cache
def time_command(program: Path, arguments: str) -> float:
    try:
        return best_time(lambda: run(program, arguments))
    except subprocess.TimeoutExpired:
        return LIMIT_SECONDS


def shown(seconds: float | None) -> str:
    if seconds is None:
        return "none"
    return f"over {LIMIT_SECONDS}" if seconds >= LIMIT_SECONDS else f"{seconds:.3f}"


class Row(NamedTuple):
    call: str
    seconds: float
    solve_seconds: float | None

    @property
    def ratio(self) -> float:
        return self.seconds / max(self.solve_seconds or 0, FELT_SECONDS)

    def __str__(self) -> str:
        over = "over " if self.seconds >= LIMIT_SECONDS else ""
        times = f"{shown(self.seconds)} | {shown(self.solve_seconds)}"
        return f"| `{self.call}` | {times} | {over}{self.ratio:.1f} |"


def measure(program: Path, case: Case, given: str) -> Row:
    for command in case.before:
        run_once(program, command.replace("{}", given))
    call = case.call.replace("{}", given)
    if case.function:
        seconds = time_python(functools.partial(call_of, CASES.index(case)), given)
    else:
        seconds = time_command(program, call)
    solve_seconds = None
    if isinstance(case.rests_on, str):
        solve_seconds = time_command(program, case.rests_on.replace("{}", given))
    elif case.rests_on:
        solve_seconds = time_python(case.rests_on, given)
    return Row(f"cycles{'.' if case.function else ' '}{call}", seconds, solve_seconds)


def without_a_row(program: Path) -> list[str]:
    usage = subprocess.check_output([program, "--help"], text=True)
    commands = re.findall(r"^  (\S+)", usage.split("Subcommands:")[1].split("\n\n")[0], re.M)
    # The editor is a class, and to look at it would load the widget libraries.
    names = [name for name in cycles.__all__ if name != "Editor"]
    functions = [name + "(" for name in names if inspect.isroutine(getattr(cycles, name))]
    timed = {re.split(r" |(?<=\()", case.call)[0] for case in CASES}
    return [name.replace("(", "()") for name in commands + functions if name not in timed]


def main() -> None:
    build = Path(os.environ.get("CYCLES_BUILD_DIR", Path(__file__).parent.parent / "build"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=build / "cycles")
    parser.add_argument("words", nargs="*", help="time only the calls with one of these in them")
    arguments = parser.parse_args()
    program = arguments.program.resolve()
    if not program.is_file():
        parser.error(f"there is no program {program}; build it, or give --program")
    if missing := without_a_row(program):
        sys.exit(f"these have no row in {__file__}: {', '.join(missing)}")
    cases = [case for case in CASES if any(word in case.call for word in arguments.words or [""])]

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in {given for case in cases for given in case.inputs}:
            if name.startswith("glued-"):
                spec = glued(int(name.removeprefix("glued-")))
                Path(name).write_bytes(
                    subprocess.check_output([program, "convert", spec, "--to", "board"])
                )
        rows = [measure(program, case, given) for case in cases for given in case.inputs]

    print("| Call | Seconds | Its solve | Ratio |\n| --- | ---: | ---: | ---: |")
    print(*sorted(rows, key=lambda row: -row.ratio), sep="\n")
    print(f"\nIn a ratio, a solve counts as at least {FELT_SECONDS} s.")


if __name__ == "__main__":
    main()
