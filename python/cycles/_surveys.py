"""Many boards at one go: a table over a family, or a census."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias, Unpack, cast

from . import _core
from ._board import Position, wrap
from ._errors import InputError, LimitError
from ._libraries import pair
from ._options import LARGEST_COUNT, choice, count, counts, listed, require_keywords, seconds
from ._pictures import Picture
from ._running import Runner
from ._sources import argument_of, reading_of
from ._types import (
    CensusOptions,
    Counted,
    Embeddings,
    FilePath,
    Move,
    Moves,
    PictureFormat,
    TableOptions,
    Wanted,
)

Row: TypeAlias = dict[str, str | int | bool | Position | list[Move] | None]


def geng_path() -> str:
    """The geng that a wheel brings, or nothing for the one on the PATH."""
    own = Path(__file__).parent / "bin" / "geng"
    return str(own) if own.exists() else ""


def _texts(texts: str | Sequence[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _text_of(moves: Moves) -> str:
    if isinstance(moves, str):
        return moves
    pairs = (pair(move, "a move") for move in moves)
    return " ".join(">".join(_core.format_name(str(end)) for end in ends) for ends in pairs)


def _table_request(
    specs: Iterable[FilePath], options: TableOptions
) -> tuple[_core.TableRequest, _core.LoadOptions]:
    require_keywords(options, TableOptions.__optional_keys__)
    request = _core.TableRequest()
    request.specs = [argument_of(spec) for spec in specs]
    request.ranges = _texts(options.get("ranges", ()))
    request.conditions = _texts(options.get("conditions", ()))
    request.moves = _text_of(options.get("moves", ""))
    if "rogues" in options:
        rogues = options["rogues"]
        request.rogues = (0, LARGEST_COUNT) if rogues == "all" else counts("rogues", rogues)
    if "max_seconds" in options:
        request.max_seconds = seconds("max_seconds", options["max_seconds"])
    request.rules_given, request.one_game = "rules" in options, "embeddings" in options
    embeddings = choice("embeddings", options.get("embeddings", "one"), Embeddings)
    reading = reading_of(
        {"format": options.get("format", "auto"), "columns": options.get("columns", ())},
        all_embeddings=embeddings == "all",
    )
    return request, reading


def _position_in(row: _core.SurveyRow) -> Position | None:
    position = row.position
    return wrap(position, {}) if position else None


def _described(row: _core.SurveyRow, position: Position | None) -> Row:
    return {
        "board": row.board,
        **row.letters,
        "edges": len(position._inner.board.edges) if position else None,
        "markable_edges": position.board.markable_edges if position else None,
        "winner": row.winner,
        "nimber": row.nimber,
        "breaks_parity": row.breaks_parity,
        "rules": row.rules,
    }


def table(
    spec: FilePath,
    *more: FilePath,
    brainless: bool = False,
    proofs: bool = False,
    **options: Unpack[TableOptions],
) -> Iterator[Row]:
    """Solve families with ranges, such as "lollipop:3..6,0..5", or files of boards.

    It yields a dict for each board, as it is solved, and `pandas.DataFrame` takes the iterator.
    The keys are "board", the letter of each range, "edges", "markable_edges", "winner", "nimber",
    "breaks_parity", "rules", "winning_moves", "status", "reason" and "position". A board that is
    too large or not valid has its row too, with that status.

    Keywords, beside those of `solve` for the solver:
        ranges: Ranges for letters in the spec, such as "n=1..5".
        conditions: Such as "a<=b". Only the rows that meet them are solved.
        rogues: A row for each way to add so many rogue edges: a number, a range or "all". The
            key "rogue" then names the vertices that got one.
        moves: Played on each board first, such as "c1>c2".
        max_seconds: A row that is predicted to take longer is too large.
        embeddings: "one" or "all" of the games of each graph. Default: all for a code such as
            graph6, and otherwise one.
        format, columns: As for `Board`.
        brainless: Add the key "brainless": whether every play has the same winner.
        proofs: Add the key "proved_winner": the winner by a proof by symmetry, if there is one.

    >>> [row["nimber"] for row in table("fan:1..4")]
    [1, 1, 2, 0]
    """
    request, reading = _table_request([spec, *more], options)
    request.brainless, request.proofs = bool(brainless), bool(proofs)
    runner = Runner(options)

    def row_of(found: _core.SurveyRow) -> Row:
        position = _position_in(found)
        solved = position if found.status == "solved" else None
        return {
            **_described(found, position),
            "winning_moves": solved.board._pairs(found.winning_moves) if solved else None,
            **({"rogue": found.rogue} if "rogues" in options else {}),
            **({"brainless": found.brainless} if brainless else {}),
            **({"proved_winner": found.proved_winner} if proofs else {}),
            "status": found.status,
            "reason": found.reason or None,
            "position": position,
        }

    rows: Iterator[_core.SurveyRow] = runner.stream(
        lambda take: _core.run_table(request, reading, runner.job, take)
    )
    return (row_of(row) for row in rows)


def heat_map(
    spec: FilePath,
    *,
    picture: PictureFormat = "svg",
    standalone: bool = False,
    **options: Unpack[TableOptions],
) -> Picture:
    """Draw a family with two or three ranges, with a coloured square for each board.

    See `table` for the arguments, and `draw` for `picture` and `standalone`.
    """
    request, reading = _table_request([spec], options)
    choice("picture", picture, PictureFormat)
    runner = Runner(options)
    return Picture(
        picture,
        runner.run(lambda: _core.heat_map(request, reading, runner.job, picture, bool(standalone))),
    )


def _census_request(graphs: int | range | FilePath, options: CensusOptions) -> _core.CensusRequest:
    require_keywords(options, CensusOptions.__optional_keys__)
    request = _core.CensusRequest()
    if isinstance(graphs, str | os.PathLike):
        request.source = argument_of(graphs)
    else:
        request.edges = counts("edges", graphs)
    request.geng = geng_path()
    kept = request.filter
    kept.min_degree = count("min_degree", options.get("min_degree", 0))
    kept.connectivity = count("connectivity", options.get("connectivity", 0))
    kept.bipartite = bool(options.get("bipartite"))
    kept.triangulated = bool(options.get("triangulated"))
    kept.trees = bool(options.get("trees"))
    kept.cacti = bool(options.get("cacti"))
    return request


def census(
    edges: int | range | FilePath, *, wanted: Wanted = "all", **options: Unpack[CensusOptions]
) -> Iterator[Row]:
    """Solve every game on every connected graph with so many edges, or on the graphs of a file.

    It yields a dict for each game, and `pandas.DataFrame` takes the iterator. The keys are
    "board", "edges", "markable_edges", "winner", "nimber", "breaks_parity", "no_death_nimber",
    "rules", "brainless" and "position". A graph that cannot be solved is left out, with a
    `CyclesWarning`.

    Keywords, beside those of `solve` for the solver:
        wanted: The games to list: "all", the parity "breakers", the "brainless", those of the
            "largest" nimber, or those that a "mirror" or a "pairing" settles.
        min_degree, connectivity: Only graphs with at least this much of it.
        bipartite, triangulated, trees, cacti: Only such graphs or games.

    >>> sum(row["winner"] == "first" for row in census(3))
    2
    """
    request = _census_request(edges, options)
    request.wanted = choice("wanted", wanted, Wanted)
    runner = Runner(options)

    def row_of(found: _core.SurveyRow) -> Row:
        position = _position_in(found)
        return {
            **_described(found, position),
            "no_death_nimber": found.no_death_nimber,
            "brainless": found.brainless,
            "position": position,
        }

    rows: Iterator[_core.SurveyRow] = runner.stream(
        lambda take: _core.run_census(request, _core.LoadOptions(), runner.job, take)
    )
    return (row_of(row) for row in rows if row.status == "solved")


def census_totals(
    edges: int | range | FilePath,
    *,
    counted: Iterable[Counted] = (),
    **options: Unpack[CensusOptions],
) -> list[dict[str, int | None]]:
    """Count the games of a census without listing them, which is quicker. See `census`.

    There is a dict for each number of edges. `counted` adds counts of the games that a "mirror"
    or a "pairing" settles, or of the brainless ones by their "shapes". A graph that cannot be
    solved is an error here, since the totals would be wrong.

    >>> [row["games"] for row in census_totals(range(1, 5))]
    [1, 1, 3, 5]
    """
    request = _census_request(edges, options)
    request.counted = [cast(Counted, choice("counted", each, Counted)) for each in listed(counted)]
    runner = Runner(options)
    reading = _core.LoadOptions()
    totals, failure = runner.run(lambda: _core.run_census(request, reading, runner.job, None))
    if failure != "solved":
        kind = InputError if failure == "invalid" else LimitError
        raise kind("the totals would be incomplete; a warning names each graph that is left out")
    further = sorted({key for each in totals.values() for key in each.counted})
    return [
        {
            "edges": size,
            "graphs": each.graphs,
            "games": each.games,
            "first_wins": each.first_wins,
            "parity_breakers": each.parity_breakers,
            "brainless": each.brainless,
            "largest_standard": each.largest_standard,
            "largest_no_death": each.largest_no_death,
            **{key: each.counted.get(key, 0) for key in further},
        }
        for size, each in totals.items()
    ]
