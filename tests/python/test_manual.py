"""The examples in the manual and the docstrings, and the example notebook."""

import doctest
import importlib
import inspect
import pkgutil

import nbclient
import nbformat
import pytest
from conftest import ROOT

import cycles

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.filterwarnings("ignore::cycles.CyclesWarning")
@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_a_page_shows_true_output(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The fence would be taken for output.
    text = (ROOT / page).read_text().replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert tried > 0
    assert failed == 0


def test_the_docstrings_show_true_output():
    names = [f"cycles.{each.name}" for each in pkgutil.iter_modules(cycles.__path__)]
    modules = map(importlib.import_module, ["cycles", *names])
    counts = [doctest.testmod(module, optionflags=FLAGS) for module in modules]
    assert sum(each.attempted for each in counts) > 15
    assert sum(each.failed for each in counts) == 0


def test_each_public_name_has_a_docstring_and_is_in_the_manual():
    manual = (ROOT / "docs/python.md").read_text()
    for name in cycles.__all__:
        thing = getattr(cycles, name)
        assert thing.__doc__, name
        assert not inspect.isfunction(thing) or name in manual, name


def test_the_notebook_runs_from_a_board_to_a_heat_map(tmp_path):
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = [kind for output in outputs for kind in output.get("data", {})]
    assert "application/vnd.jupyter.widget-view+json" in kinds
    assert kinds.count("image/svg+xml") >= 3
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
