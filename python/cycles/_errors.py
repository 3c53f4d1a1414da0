"""What can go wrong, by kind. The core raises these too."""

import sys
import warnings
from collections.abc import Iterable
from types import FrameType


class Error(Exception):
    """The base of this package's exceptions."""


class InputError(Error, ValueError):
    """Bad input. The message names the place and the cause."""


class LimitError(Error, RuntimeError):
    """The work is over a limit, or needs a back end that is absent. The message says what fits."""


class CheckError(Error, RuntimeError):
    """A check failed: a strategy loses, a saved file is damaged, or a GPU is at fault."""


class Stopped(Error, RuntimeError):  # noqa: N818 - the library's name, and no error
    """The time limit came. The work is saved, and the same call goes on from there."""


class CyclesWarning(UserWarning):
    """Something is allowed, but may not be what was meant, such as cells chosen for you."""


def warn(notes: Iterable[str]) -> None:
    """Give each note as a warning, at the caller's own line."""
    for note in notes:
        frame: FrameType | None = sys._getframe()
        level = 1
        while frame is not None and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(note, CyclesWarning, stacklevel=level)
