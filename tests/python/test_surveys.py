"""Tables and censuses."""

from typing import get_args

import pandas as pd
import pytest
from conftest import rows_of

import cycles
from cycles import _types


def test_a_table_is_a_data_frame_of_what_each_solve_gives():
    frame = pd.DataFrame(cycles.table("lollipop:3..5,b", ranges="b=0..3", conditions=["a>b"]))
    assert sorted(zip(frame.a, frame.b, strict=True)) == [
        (a, b) for a in range(3, 6) for b in range(4) if a > b
    ]
    for row in frame.itertuples():
        result = cycles.solve(row.board, method="reference")
        assert (row.winner, row.nimber) == (result.winner, result.nimber)
        assert row.winning_moves == result.winning_moves
        assert row.position == result.position


def test_a_row_that_is_not_solved_says_why():
    rows = list(cycles.table("cycle:2..3", "grid:6x6", proofs=True, brainless=True))
    assert [row["status"] for row in rows] == ["invalid", "solved", "too-large"]
    assert [row["winner"] for row in rows] == [None, "first", None]
    assert [row["reason"] is None for row in rows] == [False, True, False]
    assert (rows[1]["brainless"], rows[2]["proved_winner"]) == (True, "second")
    rogues = [
        row["rogue"].replace(",", " ").split()
        for row in cycles.table("cycle:4", rogues="all", moves=[("c1", "c2")])
    ]
    assert sorted(map(len, rogues)) == [0, 1, 2, 2, 3, 4]
    with pytest.raises(cycles.InputError):
        list(cycles.table("cycle:3..n"))


def test_a_heat_map_needs_two_ranges():
    assert cycles.heat_map("lollipop:3..5,0..4")._repr_svg_().startswith("<svg")
    with pytest.raises(cycles.InputError, match="two or three ranges"):
        cycles.heat_map("cycle:3..5")


def test_a_census_has_the_known_totals():
    known = [{key: int(value) for key, value in row.items()} for row in rows_of("census.tsv")[:8]]
    assert cycles.census_totals(range(1, 9)) == known
    frame = pd.DataFrame(cycles.census(8))
    assert len(frame) == known[-1]["games"]
    assert frame.breaks_parity.sum() == known[-1]["parity_breakers"]
    assert len(list(cycles.census(8, wanted="breakers"))) == known[-1]["parity_breakers"]
    assert cycles.census_totals(6, trees=True)[0]["games"] == 11


def test_a_census_lists_and_counts_each_kind_of_game():
    (totals,) = cycles.census_totals(6, counted=get_args(_types.Counted))
    listed = {kind: len(list(cycles.census(6, wanted=kind))) for kind in get_args(_types.Wanted)}
    for kind in ("brainless", "mirror", "pairing"):
        assert listed[kind] == totals[kind] > 0
    assert 0 < listed["largest"] < listed["all"]


def test_a_census_of_a_file_warns_of_a_graph_that_it_leaves_out(tmp_path):
    path = tmp_path / "graphs.g6"
    path.write_text("Bw\nC!\nC~\n")
    with pytest.warns(cycles.CyclesWarning, match="graphs.g6:2"):
        assert [row["edges"] for row in cycles.census(path)] == [3, 6]
    with pytest.warns(cycles.CyclesWarning), pytest.raises(cycles.InputError, match="incomplete"):
        cycles.census_totals(path)
