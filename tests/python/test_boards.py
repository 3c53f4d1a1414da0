"""The ways to give a board, and to get one back."""

import io
import pickle
import random
import warnings
from fractions import Fraction
from typing import get_args

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from conftest import TWO_EMBEDDINGS, cell_sets, rows_of

import cycles
from cycles import _types

SIDE_BY_SIDE = {"a": (0, 0), "b": (-2, 1), "c": (-2, -1), "d": (2, 1), "e": (2, -1)}
NESTED = {"a": (0, 0), "b": (2, 1), "c": (2, -1), "d": (3, 3), "e": (3, -3)}


def test_a_grid_of_networkx_has_moves_between_its_tuples():
    with pytest.warns(cycles.CyclesWarning, match="other embeddings") as caught:
        result = cycles.solve(nx.grid_2d_graph(2, 3))
    assert caught[0].filename == __file__
    assert (result.winner, result.nimber) == ("first", 1)
    assert ((0, 1), (1, 1)) in result.winning_moves
    assert result.position.board.other_embeddings


@pytest.mark.parametrize("row", rows_of("boards.tsv"), ids=lambda row: row["name"])
def test_known_values_hold_whatever_the_vertices_are(row):
    own = {letter: object() for letter in "abcdefghijklmnopqrstuvwxyz"}
    cells = [[own[letter] for letter in cell] for cell in row["cells"].split() if cell != "-"]
    graph = nx.Graph((own[u], own[v]) for u, v in row["further_edges"].replace("-", "").split())
    for cell in cells:
        nx.add_cycle(graph, cell)
    with warnings.catch_warnings(action="ignore"):  # Some have a cycle that is no cell.
        board = cycles.Board(graph, cells=cells)
    for rules in get_args(_types.Rules):
        assert cycles.solve(board, rules=rules).nimber == int(row[rules.replace("-", "_")])
    moves = row["winning_moves"].replace("-", "").split()
    assert set(cycles.solve(board).winning_moves) == {(own[u], own[v]) for u, _, v in moves}


def test_a_drawing_decides_the_cells(butterfly):
    assert cycles.solve(butterfly, pos=SIDE_BY_SIDE).nimber == 0
    assert cycles.solve(butterfly, pos=NESTED).nimber == 2
    graph = nx.Graph(butterfly)
    for vertex, (x, y) in NESTED.items():
        graph.nodes[vertex].update(x=x, y=y)
    assert cell_sets(cycles.Board(graph)) == {frozenset("abc")}
    nx.set_node_attributes(graph, {v: np.array(at) for v, at in SIDE_BY_SIDE.items()}, "pos")
    assert len(cycles.Board(graph).cells) == 2
    assert len(cycles.Board(graph, pos=NESTED).cells) == 1


@pytest.mark.filterwarnings("ignore:.*other embeddings")
@pytest.mark.parametrize(("around", "cells", "nimber"), TWO_EMBEDDINGS)
def test_an_embedding_decides_the_cells(around, cells, nimber):
    embedding = nx.PlanarEmbedding()
    embedding.set_data(around)
    board = cycles.Board(embedding)
    assert board == cycles.Board(nx.Graph(around), embedding=around)
    assert cell_sets(board) == set(map(frozenset, cells))
    assert cycles.solve(board, method="reference").nimber == nimber


def test_a_drawing_that_shows_the_embedding_tells_the_outer_face():
    graph = nx.complete_graph(4)
    embedding = {0: [1, 2, 3], 1: [0, 3, 2], 2: [0, 1, 3], 3: [0, 2, 1]}
    for inner in graph:
        for mirror in (1, -1):
            corners = iter([(0, 0), (4 * mirror, 0), (0, 4)])
            pos = {v: (mirror, 1) if v == inner else next(corners) for v in graph}
            cells = cycles.Board(graph, embedding=embedding, pos=pos).cells
            assert [inner in cell for cell in cells] == [True] * 3
    with pytest.warns(cycles.CyclesWarning, match="drawing does not show its embedding"):
        cycles.Board(graph, embedding=embedding, pos=nx.circular_layout(graph))


def test_the_outer_face_rogue_edges_and_free_vertices_go_by_the_callers_vertices():
    graph = nx.grid_2d_graph(2, 3)
    square = [(0, 0), (0, 1), (1, 1), (1, 0)]
    board = cycles.Board(graph, outer=square, rogue=[(0, 2)], free=[(1, 2)])
    assert frozenset(square) not in cell_sets(board)
    assert ((0, 2), "(0, 2)+") in board.edges
    assert board.free == [(1, 2)]
    assert cycles.solve([(1, 2)], free=[1, 2]).winning_moves == [(1, 2), (2, 1)]


def test_vertices_that_print_alike_stay_apart():
    vertices = [1, "1", "1'", "", "\ud800", Fraction(1, 2), "é", "e\u0301", "a>b", "<b>"]
    graph = nx.cycle_graph(vertices)
    board = cycles.Board(graph)
    assert board.vertices == vertices
    assert len(board.cells[0]) == len(vertices)
    assert "<b>" not in board._repr_svg_()
    assert cycles.Position(board, [(1, "1"), ("e\u0301", "é")]).played[1] == ("e\u0301", "é")


def test_edges_may_come_in_any_usual_container(house):
    board = cycles.Board(house)
    pos = dict(house.nodes(data="pos"))
    for edges in (house.edges, house.edges(data=True), iter(house.edges), nx.MultiGraph(house)):
        assert cycles.Board(edges, pos=pos) == board
    triangle = pd.DataFrame({"v1": [1, 2, 3], "v2": [2, 3, 1]})
    assert cycles.Board(triangle.to_numpy()) == cycles.Board(triangle.itertuples(index=False))


def test_files_are_read_by_path_or_as_they_are_open(tmp_path):
    path = tmp_path / "dreieck ä.txt"
    path.write_text("a b\nb c\nc a\n")
    triangle = cycles.Board([("a", "b"), ("b", "c"), ("c", "a")])
    with path.open("rb") as file:
        for source in (path, str(path), file, io.StringIO(path.read_text())):
            assert cycles.Board(source) == triangle
    with pytest.raises(FileNotFoundError):
        cycles.Board(tmp_path / "k4")
    assert [len(board.edges) for board in cycles.boards(io.StringIO("Bw\nC~\n"))] == [3, 6]


def test_a_file_with_arrows_is_a_position_and_no_board():
    position = cycles.Position("k4", "a>b")
    text = cycles.convert(position)
    assert cycles.Position(io.StringIO(text)) == position
    with pytest.raises(cycles.InputError, match="has arrows"):
        cycles.Board(io.StringIO(text))


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (nx.complete_graph(5), {}, "not planar"),
        (nx.DiGraph([(1, 2)]), {}, "directed"),
        (nx.MultiGraph([(1, 2), (2, 1)]), {}, "several edges join 1 and 2"),
        ([(1, 1)], {}, "loop"),
        ([(1, 2, 3)], {}, r"edge 1 is \(1, 2, 3\)"),
        ([(1, 2), ([1], 2)], {}, "edge 2 is"),
        (pd.DataFrame({"v1": [1], "v2": [2]}), {}, "edge 1 is 'v1'"),
        ({(0, 1): [(0, 2)]}, {}, "a dict"),
        (nx.complete_graph(4), {"pos": nx.circular_layout(range(4))}, "`ignore_drawing`"),
        (nx.path_graph(2), {"pos": {0: (0, float("nan"))}}, "position of 0"),
        (nx.path_graph(2), {"pos": {0: (0, 1, 2)}}, "position of 0"),
        (nx.path_graph(2), {"pos": {0: "12"}}, "position of 0"),
        (nx.path_graph(2), {"pos": {"0": (0, 1)}}, "none of the graph's vertices"),
        (nx.path_graph(3), {"cells": [[0, 1, 2]]}, "no edge joins 2 and 0"),
        (nx.path_graph(3), {"free": [7]}, "`free`: the graph has no vertex 7"),
        (nx.path_graph(3), {"outer": ["0"]}, "`outer`: the graph has no vertex '0'"),
        (nx.cycle_graph(3), {"embedding": {0: [1, 2], 1: [0], 2: [0, 1]}}, "neighbour of 1"),
        (nx.complete_graph(4), {"embedding": nx.complete_graph(4).adj}, "no plane drawing"),
        (nx.path_graph(3), {"format": "dot"}, "goes with a file"),
        ("k4", {"pos": {}}, "goes with a graph"),
        ("k44", {}, "did you mean k4"),
        (cycles.Board("k4"), {"rogue": ["a"]}, "cannot change"),
        (io.StringIO("Bw\nC~\n"), {}, "several boards"),
        (io.StringIO("1 2 3\n1 3 4\n"), {}, '`format="faces"`'),
    ],
)
def test_bad_input_names_its_cause(source, options, message):
    with pytest.raises(cycles.InputError, match=message):
        cycles.Board(source, **options)


def test_what_is_no_board_or_no_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="not int"):
        cycles.Board(4)
    with pytest.raises(TypeError, match="did you mean 'winner_only'"):
        cycles.solve("k4", winer_only=True)
    with pytest.raises(TypeError, match="'rules'"):
        cycles.Board("k4", rules="misere")


@pytest.mark.filterwarnings("ignore:.*only listed cells win")
def test_every_game_goes_to_networkx_and_through_pickle_unchanged():
    dice = random.Random(1)
    games = [row["position"].board for row in cycles.census(7)]
    assert len(games) > 100
    for board in [*games, cycles.Board([(1, 2)], free=[1]), cycles.Board("two-story-house")]:
        assert cycles.Board(board.to_networkx()) == board
        position = cycles.Position(board)
        while not position.finished and dice.random() < 0.7:
            position = position.after(dice.choice(position.legal_moves))
        copy = pickle.loads(pickle.dumps(position))
        assert (copy, copy.played, hash(copy)) == (position, position.played, hash(position))


def test_the_cells_of_a_graph_that_came_back_follow_a_renaming_and_go_with_an_edit():
    k4 = cycles.Board("k4")
    turn = dict(zip("abcd", "bcda", strict=True))
    renamed = cycles.Board(nx.relabel_nodes(k4.to_networkx(), turn))
    assert cell_sets(renamed) == {frozenset(map(turn.get, cell)) for cell in k4.cells}
    grown, cut = cycles.Board(nx.path_graph(7)).to_networkx(), k4.to_networkx()
    grown.add_edge(0, 2)
    cut.remove_edge("a", "d")
    twice = nx.disjoint_union(*[cycles.Board(nx.cycle_graph(3)).to_networkx()] * 2)
    for graph, cells in ((grown, 1), (cut, 2), (twice, 2)):
        with pytest.warns(cycles.CyclesWarning) as caught:
            assert len(cycles.Board(graph).cells) == cells
        assert "edges have changed" in str(caught[0].message)


def test_keywords_come_as_people_have_them():
    graph = nx.cycle_graph(4)
    square = cycles.Board(graph)
    assert cycles.Board(graph, embedding=nx.check_planarity(graph)[1], name=3) == square
    assert cycles.Board(graph, pos=np.array([(0, 0), (0, 1), (1, 1), (1, 0)])) == square
    assert cycles.solve(graph, None, pos=None, cells=None, threads=None).position.board == square
    assert cycles.Board([("a", "b"), ("b", "ab")], free="ab").free == ["ab"]
    assert cycles.draw(graph, values=np.True_, names=0).format == "svg"


def test_a_layout_shows_the_cells(butterfly):
    for board in cycles.boards(butterfly, all_embeddings=True):
        assert cycles.Board(butterfly, pos=board.layout()) == board


def test_a_position_knows_the_rules(house):
    position = cycles.Position(house, [((0, 2), (0.5, 3))])
    assert position.to_move == "second"
    assert ((1, 2), (0.5, 3)) not in position.legal_moves
    with pytest.raises(cycles.InputError, match=r"move 1, .*sink"):
        position.after(((1, 2), (0.5, 3)))
    with pytest.raises(cycles.InputError, match="no vertex 9"):
        position.after((9, (0, 0)))
    won = position.after(((0.5, 3), (1, 2)), ((1, 2), (0, 2)))
    assert won.finished
    assert list(map(set, won.completed_cells)) == [{(0, 2), (0.5, 3), (1, 2)}]
    assert len(position.played) == 1
    assert cycles.Position([(1, 2), (2, 3)]).unmarkable_edges == [(1, 2), (2, 3)]


def test_the_core_knows_every_choice_that_the_types_offer():
    for to in set(get_args(_types.Target)) - {"planar_code"}:
        assert cycles.convert([(1, 2)], to)
    with pytest.raises(cycles.InputError, match="no text"):
        cycles.convert([(1, 2)], "planar_code")
    for name in get_args(_types.Format):
        reading = cycles._core.LoadOptions()
        reading.format = name
        assert reading.format == name
