import csv
import os
import shutil
from pathlib import Path

import networkx as nx
import pytest

ROOT = Path(__file__).parents[2]

# Two embeddings of one graph with different winners. Each has its cells, and its nimber.
_AROUND = {0: [1, 4, 5], 2: [1, 3], 4: [0, 1, 3], 5: [0]}
TWO_EMBEDDINGS = [
    (_AROUND | {1: [0, 2, 3, 4], 3: [1, 2, 4]}, [(0, 1, 4), (1, 2, 3), (1, 3, 4)], 0),
    (_AROUND | {1: [0, 3, 2, 4], 3: [1, 4, 2]}, [(0, 1, 4), (1, 2, 3), (1, 2, 3, 4)], 1),
]


def rows_of(name):
    with open(ROOT / "tests" / "data" / name, newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def need_program(name):
    """As in the C++ tests, CI makes a missing program a failure."""
    if path := shutil.which(name):
        return path
    if os.environ.get("CYCLES_REQUIRE_PROGRAMS"):
        pytest.fail(f"{name} is not installed")
    pytest.skip(f"{name} is not installed")


def cell_sets(board):
    return {frozenset(cell) for cell in board.cells}


@pytest.fixture
def house():
    """The Two-Story House, drawn, with vertices that are not strings."""
    graph = nx.grid_2d_graph(2, 3)
    nx.add_path(graph, [(0, 2), (0.5, 3), (1, 2)])
    nx.set_node_attributes(graph, {vertex: vertex for vertex in graph}, "pos")
    return graph


@pytest.fixture
def butterfly():
    return [("a", "b"), ("b", "c"), ("c", "a"), ("a", "d"), ("d", "e"), ("e", "a")]
