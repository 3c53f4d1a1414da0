"""Gadgets, and theorems for every length."""

import networkx as nx
import pytest
from conftest import rows_of

import cycles


def test_a_gadget_is_the_known_heap():
    for row in rows_of("gadgets.tsv"):
        heap = cycles.Gadget(row["board"], row["terminals"]).heap
        assert heap == (None if row["heap"] == "-" else int(row["heap"]))


def test_a_gadget_is_held_at_the_callers_own_vertices():
    square = nx.grid_2d_graph(2, 2)
    assert cycles.Gadget(square, [(0, 0), (1, 1)]).heap == 0
    assert cycles.Gadget(square, [(0, 0), (0, 1)]).heap is None
    with pytest.raises(cycles.InputError, match="no vertex"):
        cycles.Gadget(square, [(5, 5)])


def test_gadgets_that_differ_come_with_boards_that_show_it():
    pentagon = cycles.Gadget("cells:abcde", "a")
    assert pentagon.compare(cycles.Gadget("spokes:1,1,1", "o")).verdict == "alike"
    found = pentagon.compare(cycles.Gadget("cells:abc", "a"))
    assert found.verdict == "different"
    solved = [cycles.solve(board, rules="no-death").nimber for board in found.boards]
    assert solved == found.nimbers
    assert solved[0] != solved[1]


def test_the_smallest_heaps_can_be_drawn():
    heaps = cycles.find_heaps(2, range(1, 8))
    assert (7, 3, 1) in [(len(g.board.edges), len(g.board.cells), g.heap) for g in heaps]
    assert "heap of 1" in cycles.draw_heaps(heaps)._repr_svg_()
    with pytest.raises(cycles.InputError, match="no heap"):
        cycles.draw_heaps([cycles.Gadget("cells:abc", "a")])


def test_a_leg_has_its_known_nimbers_and_its_certificate_verifies(tmp_path):
    for row in rows_of("legs.tsv"):
        theorem = cycles.prove(row["family"])
        assert (theorem.start, theorem.period) == (int(row["from"]), int(row["period"]))
        assert ",".join(map(str, theorem.nimbers)) == row["no_death"]
        theorem.save(tmp_path / "leg.json")
        assert cycles.verify_theorem(tmp_path / "leg.json") == theorem


def test_a_spoilt_certificate_fails(tmp_path):
    path = tmp_path / "theta.json"
    theorem = cycles.prove("theta:a,1,b", winner_only=True, least=4)
    assert (theorem.cases[0].lengths, theorem.cases[0].winner) == (["4+", "1", "4+"], "first")
    assert theorem.latex.startswith("\\begin{theorem}")
    theorem.save(path)
    path.write_text(path.read_text().replace('"first"', '"second"', 1))
    with pytest.raises(cycles.CheckError, match="the proof fails"):
        cycles.verify_theorem(path)


def test_a_search_at_its_time_limit_gives_what_it_has_proved():
    theorem = cycles.prove("theta:a,b,c", winner_only=True, time_limit=0.5)
    assert not theorem.proved
    assert theorem.keeps_parity is None
    assert theorem.unproved
    assert all(case.winner is None for case in theorem.unproved)


def test_a_family_file_may_be_a_path(tmp_path):
    path = tmp_path / "kite.board"
    path.write_text("cell a b c\nedge a x\nlength a x n+1\n")
    assert cycles.prove(path).nimbers == cycles.prove("lollipop:3,n").nimbers
    with pytest.raises(cycles.InputError, match="winner_only"):
        cycles.prove("theta:a,3,b")
