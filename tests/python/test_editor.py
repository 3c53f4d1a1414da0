"""The editor: its answers, and then the real thing in JupyterLab in a browser."""

import json
import os
import subprocess
import sys
import time

import nbformat
import pytest
from conftest import need_program
from playwright.sync_api import expect, sync_playwright

import cycles


def sketch_of(points, edges):
    vertices = [{"name": f"v{i}", "at": list(at), "free": False} for i, at in enumerate(points)]
    return {"vertices": vertices, "edges": edges, "moves": []}


@pytest.mark.parametrize("rules", ["standard", "no-death", "misere"])
def test_each_value_is_that_of_the_reference(house, rules):
    editor = cycles.Editor(house, [((0, 0), (0, 1))], rules=rules, max_seconds=600)
    assert editor.board == cycles.Board(house)
    vertices = editor.board.vertices
    assert len(editor.view["moves"]) == len(editor.position.legal_moves)
    for each in editor.view["moves"]:
        move = tuple(vertices[end] for end in each["move"])
        nimber = cycles.solve(editor.position, [move], rules=rules, method="reference").nimber
        assert each["value"] == ("x" if nimber is None else nimber)
    json.dumps(editor.view)


def test_an_edit_keeps_the_callers_vertices_and_takes_the_cells_from_the_drawing(house):
    editor = cycles.Editor(house)
    editor.sketch = {**editor.sketch, "edges": editor.sketch["edges"][1:]}
    assert set(editor.board.vertices) == set(house)
    assert len(editor.board.cells) == 2


def test_what_cannot_be_solved_is_said_and_gets_no_value():
    editor = cycles.Editor()
    editor.sketch = sketch_of([(0, 0), (1, 1), (1, 0), (0, 1)], [[0, 1], [1, 2], [2, 3], [3, 0]])
    assert "cross" in editor.view["status"]
    assert editor.view["moves"] == []
    with pytest.raises(cycles.InputError, match="cross"):
        _ = editor.board
    for spec in ("grid:3x4", "grid:8x8"):
        view = cycles.Editor(spec).view
        assert "wins" not in view["status"]
        assert {each["value"] for each in view["moves"]} == {None}


@pytest.fixture
def jupyter(tmp_path):
    """The address of a notebook, in a JupyterLab of the test's own."""
    cells = [
        "import cycles\neditor = cycles.Editor()\neditor",
        "print('PLAYED', len(editor.position.played), 'ON', editor.board)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "draw.ipynb")
    folders = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    with (tmp_path / "log").open("w") as log:
        server = subprocess.Popen(
            [
                *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
                *("--ip=127.0.0.1", "--port=0", "--LabApp.extension_manager=readonly"),
                "--LabApp.news_url=None",
                "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            ],
            cwd=tmp_path,
            env=os.environ | dict.fromkeys(folders, str(tmp_path / "jupyter")),
            stdout=log,
            stderr=log,
        )
    try:
        # It writes this page last, once it listens.
        while not list(tmp_path.glob("jupyter/jpserver-*-open.html")):
            assert server.poll() is None, (tmp_path / "log").read_text()
            time.sleep(0.1)
        facts = json.loads(next(tmp_path.glob("jupyter/jpserver-*.json")).read_text())
        yield f"{facts['url']}lab/tree/draw.ipynb?token={facts['token']}"
    finally:
        server.terminate()
        server.wait()


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=need_program("chromium"))
        page = browser.new_page(viewport={"width": 1300, "height": 1100})
        page.set_default_timeout(120_000)
        expect.set_options(timeout=120_000)
        yield page
        browser.close()


def test_a_board_is_drawn_and_played_with_the_mouse(page, jupyter):
    def run_cell(number):
        page.locator(".jp-Cell .cm-content").nth(number).click()
        page.keyboard.press("Control+Enter")

    page.goto(jupyter)
    expect(page.locator(".jp-StatusBar-Widget")).to_contain_text("Idle")
    run_cell(0)
    editor = page.locator(".cycles-editor")
    status = editor.get_by_role("status")
    expect(status).to_have_text("Draw a board.")

    def press(name):
        editor.get_by_role("button", name=name, exact=True).click()

    def drag(start, end):
        box = editor.locator("svg").bounding_box()
        unit = box["height"] / 4
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for (x, y), act in ((start, page.mouse.down), (end, page.mouse.up)):
            page.mouse.move(middle[0] + unit * x, middle[1] - unit * y, steps=2)
            act()

    def expect_board(cells, winner, nimber):
        expect(status).to_contain_text(f"The {winner} player wins with best play (nimber {nimber})")
        expect(editor.locator(".cell")).to_have_count(cells)

    square = [(0, -1), (1.5, -1), (1.5, 0.5), (0, 0.5)]
    for i in range(4):
        drag(square[i], square[(i + 1) % 4])
    expect_board(1, "second", 0)
    drag(square[0], square[2])
    expect_board(2, "first", 1)
    drag(square[1], square[3])
    expect(status).to_contain_text("cross")
    press("Move")
    drag(square[3], (1.25, -0.5))
    expect_board(3, "second", 0)  # It is K4 now.
    press("Erase")
    drag((1.25, -0.5), (1.25, -0.5))
    expect_board(1, "first", 1)
    for _ in range(3):
        press("Undo")
    expect_board(2, "first", 1)

    press("Play")
    expect(editor.locator(".move")).to_have_count(10)
    labels = [each.get_attribute("aria-label") for each in editor.locator(".move.good").all()]
    assert sorted(labels) == ["a to c, value 0", "c to a, value 0"]
    editor.locator(".move.good").first.click()
    expect(status).to_contain_text("The second player is to move. The first player wins")
    expect(editor.locator(".move.good")).to_have_count(0)
    editor.get_by_role("button", name="b to a").press("Enter")
    expect(status).to_contain_text("The first player is to move")
    press("Best move")
    expect(status).to_have_text("A cell is complete: the first player wins.")
    run_cell(1)
    expect(page.get_by_text("PLAYED 3 ON <Board drawing: 5 edges, 2 cells>")).to_be_visible()
