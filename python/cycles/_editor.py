"""The notebook's editor. The browser sends what is drawn, and gets every value from here."""

import time
import warnings
from pathlib import Path
from typing import NotRequired, TypedDict, Unpack, get_args

import anywidget
import traitlets

from . import _core
from ._board import Board, Position, Source, prepare
from ._errors import CyclesWarning, InputError, LimitError
from ._options import seconds, solve_options_in
from ._solving import Solution, predict
from ._types import Move, Moves, Options, Rules, SolveOptions

_WEB = Path(__file__).parent / "web"


def _joined(*names: str) -> str:
    return "\n".join((_WEB / name).read_text(encoding="utf-8") for name in names)


class _Dot(TypedDict):
    name: str
    at: list[float]
    free: bool


class _Sketch(TypedDict):
    """What is drawn. Here and in a view, a vertex is known by its place in `vertices`."""

    vertices: list[_Dot]
    edges: list[list[int]]
    moves: list[list[int]]


class _ValuedMove(TypedDict):
    move: tuple[int, int]
    value: int | str | None


class _View(TypedDict):
    """What the library says of a sketch."""

    sketch: _Sketch
    rules: Rules
    status: str
    cells: list[list[int]]
    completed: list[list[int]]
    unmarkable: list[tuple[int, int]]
    moves: list[_ValuedMove]
    best: NotRequired[tuple[int, int]]


def _sketch_of(position: Position) -> _Sketch:
    core = position._inner.board
    dots = zip(core.vertices, position.board._layout.points, strict=True)
    return {
        "vertices": [{"name": name, "at": list(at), "free": free} for (name, _, free), at in dots],
        "edges": [list(edge) for edge in core.edges],
        "moves": [list(move) for move in position._inner.played],
    }


def _shape_of(sketch: _Sketch) -> tuple[list[_Dot], list[list[int]]]:
    return sketch["vertices"], sketch["edges"]


class Editor(anywidget.AnyWidget):
    """A board in a notebook, which you draw with the mouse and then play.

    It shades the cells, says who wins, and shows the nimber after each move. `board` and
    `position` are what it shows, for the rest of this package to take.

    With no arguments it starts empty. Otherwise it starts from a position; see `solve` for the
    arguments. Once that board is edited, its cells come from the drawing. What would take more
    than `max_seconds` is left unsolved, so that the notebook stays free.
    """

    _esm = _joined("board.js", "pad.js", "editor.js")
    _css = _joined("board.css", "editor.css")

    sketch = traitlets.Dict().tag(sync=True)
    view = traitlets.Dict(read_only=True).tag(sync=True)
    rules = traitlets.Enum(get_args(Rules), "standard").tag(sync=True)
    values = traitlets.Bool(True).tag(sync=True)

    def __init__(
        self,
        board: Source = (),
        moves: Moves = (),
        *,
        max_seconds: float | str = 2,
        **options: Unpack[Options],
    ) -> None:
        start = prepare(board, moves, options)
        self._max_seconds = seconds("max_seconds", max_seconds)
        self._options = solve_options_in(options)
        self._given = start.board
        self._given_sketch = _sketch_of(start)
        self._solved: tuple[object, Solution] | None = None
        super().__init__(sketch=_sketch_of(start), rules=options.get("rules", "standard"))
        self.observe(self._answer, ["sketch", "rules"])
        self._answer()

    @property
    def board(self) -> Board:
        """The board that is drawn. Raises `InputError` if two of its edges cross."""
        sketch = self._sketch
        if _shape_of(sketch) == _shape_of(self._given_sketch):
            return self._given
        # The core numbers the vertices as they come here, and so as the sketch does.
        dots = [
            (dot["name"], (dot["at"][0], dot["at"][1]), dot["free"]) for dot in sketch["vertices"]
        ]
        drawn = _core.Board("drawing", dots, [(u, v) for u, v in sketch["edges"]], [])
        graph = _core.GivenGraph(drawn)
        graph.kind = "drawing"
        (game,) = _core.games_of(graph, _core.LoadOptions())
        return Board._of(game.position, self._given._known)

    @property
    def position(self) -> Position:
        """The board that is drawn, with the moves that have been played on it."""
        board = self.board
        played = Position(board, [board._pair((u, v)) for u, v in self._sketch["moves"]])
        return played._under(None if self.rules == "standard" else self.rules)

    @property
    def _sketch(self) -> _Sketch:
        return _Sketch(
            vertices=self.sketch["vertices"], edges=self.sketch["edges"], moves=self.sketch["moves"]
        )

    @property
    def _settings(self) -> SolveOptions:
        return {**self._options, "rules": self.rules, "progress": False}

    def _answer(self, _change: object = None) -> None:
        view = _View(
            sketch=self._sketch,
            rules=self.rules,
            status="",
            cells=[],
            completed=[],
            unmarkable=[],
            moves=[],
        )
        try:
            with warnings.catch_warnings(action="ignore", category=CyclesWarning):
                self._fill(view)
        except (InputError, LimitError) as error:
            # What follows a semicolon is advice for a programmer.
            reason = str(error).removeprefix("drawing: ").split(";")[0]
            view["status"] = f"{reason[:1].upper()}{reason[1:]}."
        finally:
            self.set_trait("view", view)

    def _fill(self, view: _View) -> None:
        position = self.position
        core = position._inner
        cells, edges = core.board.cells, core.board.edges
        view["cells"] = cells
        view["completed"] = [cells[index] for index in core.completed_cells]
        view["unmarkable"] = [edges[index] for index in core.unmarkable_edges]
        view["moves"] = [{"move": move, "value": None} for move in core.legal_moves]
        if not edges:
            view["status"] = "Draw a board."
            return
        view["status"] = "It is not solved yet."
        self._add_values(view, position)

    def _solution_for(self, board: Board) -> Solution:
        """One for a whole game, so that each move profits from the last."""
        key = board, self.rules
        if self._solved is None or self._solved[0] != key:
            self._solved = key, Solution(board, **self._settings)
        return self._solved[1]

    def _add_values(self, view: _View, position: Position) -> None:
        end = time.monotonic() + self._max_seconds
        cost = predict(position, **self._settings)
        if cost.obstacle:
            raise LimitError(cost.obstacle)
        if cost.winner and cost.winner.seconds > self._max_seconds:
            needed = _core.format_seconds(cost.winner.seconds)
            view["status"] = f"Solving this would take about {needed}; raise max_seconds for that."
            return
        solution = self._solution_for(position.board)
        winning = set(solution.winning_moves(position))
        quick = cost.nimber is None or cost.nimber.seconds <= self._max_seconds
        has_nimbers = quick and not self._options.get("winner_only")

        def nimber_of(at: Position) -> int | str:
            if not has_nimbers or time.monotonic() > end:
                return "+"
            nimber = solution.nimber(at)
            return "x" if nimber is None else nimber

        def value_of(move: Move) -> int | str:
            return 0 if move in winning else nimber_of(position.after(move))

        mover_wins = solution.mover_wins(position)
        view["status"] = _status(position, mover_wins, nimber_of(position) if mover_wins else 0)
        for each in view["moves"]:
            each["value"] = value_of(position.board._pair(each["move"]))
        if not position.finished:
            view["best"] = position.board._numbered(solution.best_move(position))


def _status(position: Position, mover_wins: bool, nimber: int | str) -> str:
    mover = position.to_move
    other = "second" if mover == "first" else "first"
    winner = mover if mover_wins else other
    if position.finished:
        why = "A cell is complete" if position.completed_cells else "No move is left"
        return f"{why}: the {winner} player wins."
    value = f" (nimber {nimber})" if isinstance(nimber, int) else ""
    return f"The {mover} player is to move. The {winner} player wins with best play{value}."
