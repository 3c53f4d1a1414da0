"""Values, strategies, stores and pictures."""

import pickle
from typing import get_args
from xml.etree import ElementTree

import networkx as nx
import pandas as pd
import pytest

import cycles
from cycles import _types


def test_every_method_and_back_end_agrees_with_the_reference(house):
    moves = [((0, 0), (0, 1))]
    expected = cycles.solve(house, moves, method="reference")
    assert expected.method == "reference"
    for method in get_args(_types.Method):
        for backend in ("cpu", "thrust-host"):
            assert cycles.solve(house, moves, method=method, backend=backend) == expected
    assert pickle.loads(pickle.dumps(expected)) == expected
    assert "Winner:" in str(expected)
    assert cycles.solve(house, winner_only=True).nimber is None


def test_failures_have_their_kinds(tmp_path):
    with pytest.raises(cycles.LimitError):
        cycles.solve("grid:6x6")
    with pytest.raises(cycles.LimitError, match="`memory"):
        cycles.solve("grid:2x5", memory="30M", winner_only=True)
    with pytest.raises(ValueError, match="'no-death'"):
        cycles.solve("k4", rules="no_death")
    for bad in ({"threads": -1}, {"memory": "lots"}, {"time_limit": -1}, {"keep": True}):
        with pytest.raises(cycles.InputError, match=f"`{next(iter(bad))}`"):
            cycles.solve("k4", **bad)
    (tmp_path / "file").touch()
    with pytest.raises((OSError, cycles.InputError), match="file"):
        cycles.solve("k4", workdir=tmp_path / "file" / "below")


def test_cuda_is_used_or_refused_as_the_gpu_status_says():
    if cycles.gpu_status().usable:
        assert cycles.solve("house:4", backend="cuda") == cycles.solve("house:4", backend="cpu")
    else:
        with pytest.raises(cycles.LimitError):
            cycles.solve("k4", backend="cuda")


def test_a_time_limit_saves_and_the_same_call_goes_on(tmp_path):
    def go_on():
        try:
            return cycles.solve("house:3", workdir=tmp_path, time_limit=1e-6, winner_only=True)
        except cycles.Stopped:
            return None

    assert go_on() is None
    with pytest.warns(cycles.CyclesWarning, match="going on from the work saved"):
        result = next(filter(None, (go_on() for _ in range(500))))
    assert result == cycles.solve("house:3", winner_only=True)


def test_a_solution_takes_positions_of_an_equal_board_that_is_numbered_otherwise(house):
    solution = cycles.Solution(house)
    turned = cycles.Board(
        [(v, u) for u, v in reversed(list(house.edges))], cells=solution.start.board.cells
    )
    for move in solution.start.legal_moves:
        position = cycles.Position(turned, [move])
        expected = cycles.solve(position, method="reference")
        assert solution.nimber(position) == solution.nimber([move]) == expected.nimber
        assert set(solution.winning_moves(position)) == set(expected.winning_moves)
    with pytest.raises(cycles.InputError, match="not those of"):
        solution.nimber(cycles.Position("k4"))
    first = solution.start.legal_moves[:1]
    assert solution.best_move(iter(first)) == solution.best_move(first)
    position = solution.start
    while not position.finished:
        position = position.after(solution.best_move(position))
    assert position.to_move == "second"
    with pytest.raises(cycles.InputError, match="over"):
        solution.best_move(position)


def test_a_store_answers_under_its_own_rules_and_tells_when_it_is_damaged(house, tmp_path):
    made = cycles.solve(house, rules="misere", workdir=tmp_path, keep=True)
    store = cycles.Store(tmp_path)
    assert store.nimber() == made.nimber == cycles.solve(tmp_path).nimber == 2
    assert cycles.solve(pickle.loads(pickle.dumps(store.start))).rules == "misere"
    move = ((0, 0), (0, 1))
    expected = cycles.solve(house, [move], rules="misere").nimber
    assert store.nimber([tuple(map(str, move))]) == expected
    assert cycles.Solution(house, store=tmp_path, rules="misere").nimber([move]) == expected
    assert store.verify(full=True).states > 0
    largest = max(
        (p for p in tmp_path.rglob("*pack*") if p.is_file()), key=lambda p: p.stat().st_size
    )
    largest.write_bytes(bytes(largest.stat().st_size))
    with pytest.raises(cycles.CheckError):
        store.verify()
    with pytest.raises(cycles.InputError, match="no store"):
        cycles.Store("k4")


def test_a_folder_may_start_with_a_tilde_and_outlives_a_change_of_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    cycles.solve("k4", workdir="~/k4.store", keep=True)
    monkeypatch.chdir(tmp_path)
    store = cycles.Store("k4.store")
    monkeypatch.chdir("/")
    assert store.mover_wins("a>b")


def test_a_prediction_needs_no_solve():
    forecast = cycles.predict("grid:3x4", winner_only=True, memory="1G")
    assert not forecast.winner.fits
    assert forecast.winner.bytes > 2**30
    assert cycles.predict("grid:20x20").obstacle


def test_an_analysis_and_the_list_of_positions_agree(house):
    analysis = cycles.analyze(house)
    frame = pd.DataFrame(cycles.positions(house))
    assert analysis.positions == len(frame) == 7473
    assert {level.level: level.positions for level in analysis.levels} == dict(
        frame.level.value_counts()
    )
    openings = frame[frame.level == 1]
    assert {each.move: each.nimber for each in analysis.moves} == {
        arrows[0]: nimber for arrows, nimber in zip(openings.arrows, openings.nimber, strict=True)
    }
    assert cycles.Position(house, analysis.best_play).finished
    assert len(list(cycles.positions(house, level=range(2), nimber=0))) == 18
    beyond = cycles.analyze("grid:6x6")
    assert (beyond.result, beyond.proof.winner) == (None, "second")


def winners_against_every_line(position, player, moves_of):
    """Who makes the last move in each play that the strategy allows."""
    if position.finished:
        return {"second" if position.to_move == "first" else "first"}
    moves = moves_of(position) if position.to_move == player else position.legal_moves
    assert moves
    return set().union(
        *(winners_against_every_line(position.after(move), player, moves_of) for move in moves)
    )


@pytest.mark.parametrize("rules", ["standard", "misere"])
def test_a_strategy_wins_every_line(rules, tmp_path):
    graph = nx.relabel_nodes(nx.complete_graph(4), lambda v: (v,))
    strategy = pickle.loads(pickle.dumps(cycles.find_strategy(graph, rules=rules)))
    assert strategy.misere == (rules == "misere")
    assert strategy.player == cycles.solve(graph, rules=rules).winner
    last = winners_against_every_line(strategy.start, strategy.player, lambda p: [strategy.move(p)])
    assert last == {strategy.player} if rules == "standard" else strategy.player not in last
    strategy.save(tmp_path / "k4.strategy")
    assert cycles.read_strategy(tmp_path / "k4.strategy").verify() == strategy.verify()
    for arrows, move in strategy.replies():
        assert strategy.move(arrows) == move
    assert "<svg" in strategy._repr_html_()


def test_a_list_of_rules_wins_every_line_and_a_spoilt_one_is_caught(tmp_path):
    rules = pickle.loads(pickle.dumps(cycles.find_rules(nx.complete_graph(4), enough=5)))
    assert set(rules.start.board.vertices) == set(range(4))
    assert winners_against_every_line(rules.start, "second", rules.moves) == {"second"}
    with pytest.raises(cycles.InputError, match="not to move"):
        rules.moves()
    assert "<svg" in rules._repr_html_()
    path = tmp_path / "k4.rules"
    rules.save(path)
    assert cycles.read_strategy(path).verify() == rules.verify()
    path.write_text(path.read_text().replace("player second", "player first"))
    with pytest.raises(cycles.CheckError, match="lose the play"):
        cycles.read_strategy(path).verify()


def test_a_proof_pairs_the_callers_vertices():
    graph = nx.grid_2d_graph(7, 7)
    proof = cycles.find_proof(graph, pos={v: v for v in graph})
    assert proof.winner == "second"
    assert nx.utils.graphs_equal(nx.relabel_nodes(graph, proof.partner), graph)
    assert any(vertex != partner for vertex, partner in proof.partner.items())
    assert cycles.find_proof("k4") is None


def test_pictures_are_svg_in_a_notebook_and_files_for_a_paper(house, tmp_path):
    board = cycles.Board(house)
    position = cycles.Position(board, [((0, 0), (0, 1))])
    drawn = [cycles.draw(position, values=True), cycles.draw_tree("k4", depth=1)]
    for shown in [board, position, cycles.find_proof("cycle:4"), *drawn]:
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")
    assert cycles.Board("grid:30x30")._repr_svg_() is None
    tikz = cycles.draw(board, picture="tikz")
    tikz.save(tmp_path / "house.tex")
    assert "tikzpicture" in (tmp_path / "house.tex").read_text()
    with pytest.raises(cycles.InputError, match=r"ends in \.tex"):
        tikz.save(tmp_path / "house.png")
