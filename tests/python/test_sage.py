"""Sage is too large for CI. Where it is installed with this package: sage -python -m pytest."""

import pytest
from conftest import cell_sets

import cycles

sage = pytest.importorskip("sage.all", reason="Sage is not installed")


@pytest.mark.filterwarnings("ignore:.*other embeddings")
def test_two_embeddings_of_one_graph_give_their_two_games():
    graph = sage.Graph([(0, 1), (0, 2), (2, 1), (0, 3), (3, 1), (0, 4), (4, 5), (5, 1)])
    results = []
    for order, cells in [
        ([1, 2, 3, 4], [[0, 1, 2], [0, 2, 1, 3], [0, 1, 5, 4]]),
        ([2, 1, 3, 4], [[0, 1, 2], [0, 1, 3], [0, 3, 1, 5, 4]]),
    ]:
        ends = {1: 0, 2: 2, 3: 3, 4: 5}
        around = {v: graph.neighbors(v) for v in graph}
        graph.set_embedding(around | {0: order, 1: [ends[v] for v in reversed(order)]})
        results.append(cycles.solve(graph))
        board = results[-1].position.board
        assert cell_sets(board) <= {frozenset(u for u, _ in face) for face in graph.faces()}
        assert sorted(map(len, board.cells)) == sorted(map(len, cells))
        assert results[-1].nimber == cycles.solve(graph, cells=cells, method="reference").nimber
    assert results[0].nimber != results[1].nimber


def test_a_named_graph_brings_its_drawing_and_sages_numbers_do():
    result = cycles.solve(sage.graphs.Grid2dGraph(2, 3), threads=sage.Integer(1))
    assert (result.winner, result.nimber) == ("first", 1)
    assert ((0, 1), (1, 1)) in result.winning_moves
    assert cycles.census_totals(sage.Integer(4))[0]["games"] == 5
    with pytest.raises(cycles.InputError, match="several edges"):
        cycles.solve(sage.Graph([(0, 1), (0, 1)], multiedges=True))
