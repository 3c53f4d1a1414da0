"""An exhaustive solver for the Game of Cycles.

>>> result = solve("two-story-house")
>>> result.winner, result.nimber, len(result.winning_moves)
('first', 1, 18)

`solve` takes a spec, a path, a list of edges, or a graph of networkx or Sage. `analyze` and
`find_strategy` tell why and how, `table` and `census` solve many boards, `prove` settles
infinitely many, and `Editor` is a board that you draw and play in a notebook.
"""

from typing import TYPE_CHECKING

from . import _core
from ._analysis import Analysis, Level, MoveValue, Part, PositionRow, analyze, positions
from ._board import Board, Position, boards, convert
from ._errors import CheckError, CyclesWarning, Error, InputError, LimitError, Stopped
from ._gadgets import Comparison, Gadget, draw_heaps, find_heaps
from ._pictures import Picture, draw, draw_tree
from ._solving import (
    Forecast,
    GpuStatus,
    Prediction,
    Result,
    Solution,
    Store,
    StoreCheck,
    gpu_status,
    predict,
    solve,
)
from ._strategies import (
    Proof,
    RuleList,
    Strategy,
    find_proof,
    find_rules,
    find_strategy,
    read_strategy,
)
from ._surveys import census, census_totals, heat_map, table
from ._theorems import Case, Theorem, prove, verify_theorem

if TYPE_CHECKING:
    from ._editor import Editor
else:

    def __getattr__(name: str) -> type:
        # The widget libraries take longer to import than most boards take to solve.
        if name != "Editor":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ._editor import Editor  # noqa: PLC0415

        return Editor

    def __dir__() -> list[str]:
        return __all__


__version__ = _core.version()

__all__ = [
    "Analysis",
    "Board",
    "Case",
    "CheckError",
    "Comparison",
    "CyclesWarning",
    "Editor",
    "Error",
    "Forecast",
    "Gadget",
    "GpuStatus",
    "InputError",
    "Level",
    "LimitError",
    "MoveValue",
    "Part",
    "Picture",
    "Position",
    "PositionRow",
    "Prediction",
    "Proof",
    "Result",
    "RuleList",
    "Solution",
    "Stopped",
    "Store",
    "StoreCheck",
    "Strategy",
    "Theorem",
    "analyze",
    "boards",
    "census",
    "census_totals",
    "convert",
    "draw",
    "draw_heaps",
    "draw_tree",
    "find_heaps",
    "find_proof",
    "find_rules",
    "find_strategy",
    "gpu_status",
    "heat_map",
    "positions",
    "predict",
    "prove",
    "read_strategy",
    "solve",
    "table",
    "verify_theorem",
]
