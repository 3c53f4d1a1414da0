"""Writes the types of the compiled module, for mypy:  write_stub.py FILE"""

import importlib
import sys
from pathlib import Path
from typing import Literal, get_origin

from nanobind.stubgen import StubGen


class KeepingLiterals(StubGen):
    """nanobind would take the strings of a Literal for names of types, and drop their quotes."""

    def type_str(self, tp: object) -> str:
        if get_origin(tp) is Literal:
            return self.simplify_types(repr(tp))
        return super().type_str(tp)


module = importlib.import_module("cycles._core")
stub = KeepingLiterals(module)
stub.put(module)
Path(sys.argv[1]).write_text(stub.get())
