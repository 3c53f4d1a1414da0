"""Sage is too large for CI. Where it is installed with this package: sage -python -m pytest."""

import pytest
from conftest import TWO_EMBEDDINGS, cell_sets

import cycles

sage = pytest.importorskip("sage.all", reason="Sage is not installed")


@pytest.mark.filterwarnings("ignore:.*other embeddings")
def test_two_embeddings_of_one_graph_give_their_two_games():
    graph = sage.Graph(TWO_EMBEDDINGS[0][0])
    for around, cells, nimber in TWO_EMBEDDINGS:
        graph.set_embedding(around)
        result = cycles.solve(graph)
        found = cell_sets(result.position.board)
        assert found == set(map(frozenset, cells))
        bounded = sorted(graph.faces(), key=len)[:-1]
        assert found == {frozenset(u for u, _ in face) for face in bounded}
        assert result.nimber == nimber


def test_a_named_graph_brings_its_drawing_and_sages_numbers_do():
    result = cycles.solve(sage.graphs.Grid2dGraph(2, 3), threads=sage.Integer(1))
    assert (result.winner, result.nimber) == ("first", 1)
    assert ((0, 1), (1, 1)) in result.winning_moves
    assert cycles.census_totals(sage.Integer(4))[0]["games"] == 5
    with pytest.raises(cycles.InputError, match="several edges"):
        cycles.solve(sage.Graph([(0, 1), (0, 1)], multiedges=True))


def test_faces_are_cells_and_genus_does_not_displace_the_drawing(butterfly):
    house = sage.graphs.HouseGraph()
    assert cycles.solve(house, cells=house.faces()).nimber == cycles.solve("house:1").nimber
    nested = {"a": (0, 0), "b": (2, 1), "c": (2, -1), "d": (3, 3), "e": (3, -3)}
    graph = sage.Graph(butterfly, pos=nested)
    assert cycles.solve(graph).nimber == 2
    graph.genus()
    assert cycles.solve(graph, pos=graph.get_pos()).nimber == 2
    with pytest.raises(cycles.InputError, match="pos"):
        cycles.solve(graph)
