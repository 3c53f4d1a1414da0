"""Reads the caller's graph: a list of edges, or a graph of networkx or of Sage."""

import itertools
import math
import sys
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol, TypeVar, runtime_checkable

from . import _core
from ._errors import InputError, warn
from ._options import listed
from ._types import Edge, GraphOptions, Vertex

if TYPE_CHECKING:
    import networkx

T = TypeVar("T")

# On each edge, the numbers of its cells. There they outlive a renaming of the vertices.
CELLS_KEY = "on_cells"


@runtime_checkable
class SageGraph(Protocol):
    """What is needed of a graph of Sage's."""

    def name(self) -> str: ...
    def is_directed(self) -> bool: ...
    def vertex_iterator(self) -> Iterable[Vertex]: ...
    def edge_iterator(self, *, labels: bool) -> Iterable[Edge]: ...
    def get_pos(self) -> Mapping[Vertex, Iterable[float]] | None: ...
    def get_embedding(self) -> Mapping[Vertex, Iterable[Vertex]] | None: ...


@dataclass
class _Graph:
    kind: str
    vertices: list[Vertex]
    edges: list[Edge]
    brings: GraphOptions = field(default_factory=GraphOptions)
    notes: list[str] = field(default_factory=list)


def _refuse_arrows() -> InputError:
    return InputError(
        "the graph is directed; give it undirected, and its arrows, if any, as `moves`"
    )


def _require_simple(edges: list[Edge]) -> list[Edge]:
    seen = set()
    for u, v in edges:
        if frozenset((u, v)) in seen:
            raise InputError(f"several edges join {u!r} and {v!r}; a board is a simple graph")
        seen.add(frozenset((u, v)))
    return edges


def sides(cell: Sequence[T]) -> Iterable[tuple[T, T]]:
    return itertools.pairwise([*cell, *cell[:1]])


def _cycle_of(edges: list[Edge]) -> list[Vertex] | None:
    around = defaultdict(list)
    for u, v in edges:
        around[u].append(v)
        around[v].append(u)
    if any(len(neighbours) != 2 for neighbours in around.values()):
        return None
    cycle = list(edges[0])
    while cycle[-1] != cycle[0]:
        one, other = around[cycle[-1]]
        cycle.append(other if one == cycle[-2] else one)
    return cycle[1:] if len(cycle) > len(edges) else None


def _cells_on(marked: list[tuple[Vertex, Vertex, object]]) -> list[list[Vertex]] | None:
    """The cells that `to_networkx` wrote on the edges, unless an edge has since come or gone."""
    edges_of = defaultdict(list)
    for u, v, numbers in marked:
        if not isinstance(numbers, str):
            return None
        for number in numbers.split():
            edges_of[number].append((u, v))
    cells = [cycle for edges in edges_of.values() if (cycle := _cycle_of(edges))]
    return cells if len(cells) == len(edges_of) else None


def _from_networkx(graph: "networkx.Graph[Vertex]") -> _Graph:
    import networkx  # noqa: PLC0415 - slow, and the caller has it loaded

    edges = list(graph.edges())
    read = _Graph("networkx", list(graph), edges, {"name": str(graph.name)})
    if isinstance(graph, networkx.PlanarEmbedding):
        try:
            graph.check_structure()
        except networkx.NetworkXException as error:
            raise InputError(f"the PlanarEmbedding is not valid: {error}") from None
        read.brings["embedding"] = graph.get_data()
    elif graph.is_directed():
        raise _refuse_arrows()
    elif graph.is_multigraph():
        _require_simple(edges)
    pos, free = {}, []
    for vertex, data in graph.nodes(data=True):
        if "pos" in data:
            pos[vertex] = data["pos"]
        elif "x" in data and "y" in data:
            pos[vertex] = data["x"], data["y"]
        if data.get("free") in (True, "true", "True"):
            free.append(vertex)
    read.brings.update({"pos": pos, "free": free})
    marked = [(u, v, data.get(CELLS_KEY)) for u, v, data in graph.edges(data=True)]
    if any(numbers is not None for _, _, numbers in marked):
        if (cells := _cells_on(marked)) is not None:
            read.brings["cells"] = cells
        else:
            read.notes.append("its edges have changed since `to_networkx`, so its cells are new")
    return read


def _from_sage(graph: SageGraph) -> _Graph:
    if graph.is_directed():
        raise _refuse_arrows()
    edges = _require_simple(list(graph.edge_iterator(labels=False)))
    read = _Graph("Sage", list(graph.vertex_iterator()), edges, {"name": graph.name()})
    read.brings["pos"] = graph.get_pos() or {}
    if (embedding := graph.get_embedding()) is not None:
        read.brings["embedding"] = embedding
    return read


def pair(item: object, place: str) -> tuple[Vertex, Vertex]:
    """The two vertices of an edge or a move."""
    # A string would come apart into letters.
    ends = [] if isinstance(item, str | bytes) or not isinstance(item, Iterable) else list(item)
    match ends:
        # networkx and Sage may give an edge's data too.
        case [Hashable() as u, Hashable() as v] | [Hashable() as u, Hashable() as v, None | dict()]:
            return u, v
    raise InputError(f"{place} is {item!r}, and not a pair of vertices")


def _from_edges(items: Iterable[object]) -> _Graph:
    edges = [pair(item, f"edge {number}") for number, item in enumerate(items, 1)]
    return _Graph("edge list", list(dict.fromkeys(end for edge in edges for end in edge)), edges)


def _read(source: object) -> _Graph:
    loaded = sys.modules.get("networkx")
    if loaded is not None and isinstance(source, loaded.Graph):
        return _from_networkx(source)
    if not isinstance(source, list | tuple) and isinstance(source, SageGraph):
        return _from_sage(source)
    if isinstance(source, dict):
        raise InputError(
            "a dict may or may not have the neighbours in their order round each vertex; give "
            "networkx.Graph(d), and if they are in order, `embedding=d` too"
        )
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        raise TypeError(
            "a board is a spec, a path, a file, a list of edges, or a graph of networkx or Sage, "
            f"not {type(source).__name__}"
        )
    return _from_edges(source)


def _names_of(vertices: Iterable[Vertex]) -> dict[str, Vertex]:
    """A name for each vertex. They differ even where vertices print alike, as 1 and "1" do."""
    named: dict[str, Vertex] = {}
    for vertex in vertices:
        name = str(vertex).encode(errors="backslashreplace").decode()
        while not name or name in named:
            name += "'"
        named[name] = vertex
    return named


def _point(vertex: Vertex, given: Iterable[float] | None) -> tuple[float, float] | None:
    if given is None:
        return None
    try:
        x, y = () if isinstance(given, str) else map(float, given)
        if math.isfinite(x) and math.isfinite(y):
            return x, y
    except (TypeError, ValueError):
        pass
    raise InputError(f"the position of {vertex!r} is {given!r}, and not two finite numbers")


class GraphReader:
    """Numbers the vertices of a graph, and hands it to the core."""

    def __init__(self, source: object, options: GraphOptions) -> None:
        self._graph = _read(source)
        self._given = self._graph.brings.copy()
        # What the caller says of the cells comes before what the graph says.
        if "pos" in options or "embedding" in options:
            self._given.pop("cells", None)
            self._given.pop("embedding", None)
        if options.keys() & {"pos", "embedding", "cells"}:
            self._graph.notes.clear()
        self._given.update(options)
        self.vertices = _names_of(self._graph.vertices)
        self._names = list(self.vertices)
        self._numbers = {vertex: number for number, vertex in enumerate(self._graph.vertices)}
        self._edges = [(self._numbers[u], self._numbers[v]) for u, v in self._graph.edges]

    def _numbered(self, keyword: str, vertices: Iterable[Vertex]) -> list[int]:
        try:
            return [self._numbers[vertex] for vertex in vertices]
        except KeyError as error:
            raise InputError(f"`{keyword}`: the graph has no vertex {error}") from None

    def names(self, keyword: str, vertices: Iterable[Vertex]) -> list[str]:
        return [self._names[number] for number in self._numbered(keyword, vertices)]

    def _cells(self) -> list[list[int]]:
        cells = [self._numbered("cells", cell) for cell in self._given.get("cells", ())]
        edges = set(self._edges) if cells else set()
        for cell in cells:
            for u, v in sides(cell):
                if u != v and (u, v) not in edges and (v, u) not in edges:
                    ends = f"{self._graph.vertices[u]!r} and {self._graph.vertices[v]!r}"
                    raise InputError(f"`cells`: no edge joins {ends}")
        return cells

    def _embedding(self) -> list[list[int]] | None:
        if "embedding" not in self._given:
            return None
        given = self._given["embedding"]
        around = given if isinstance(given, Mapping) else _read(given).brings.get("embedding")
        if not isinstance(around, Mapping):
            raise InputError("`embedding` takes a dict of lists, or a PlanarEmbedding")
        self._numbered("embedding", around)
        return [self._numbered("embedding", around.get(v, ())) for v in self._graph.vertices]

    def games(self, reading: _core.LoadOptions) -> list[_core.Loaded]:
        # As in networkx, the rows of an array are the points of the vertices 0, 1 and so on.
        points = self._given.get("pos", {})
        pos = dict(points) if hasattr(points, "keys") else dict(enumerate(points))
        if pos and not any(vertex in pos for vertex in self._numbers):
            raise InputError("`pos` has none of the graph's vertices")
        free = set(self._numbered("free", listed(self._given.get("free", ()))))
        vertices = [
            (name, _point(vertex, pos.get(vertex)), number in free)
            for number, (name, vertex) in enumerate(self.vertices.items())
        ]
        name = str(self._given.get("name") or "graph")
        warn(f"{name}: {note}" for note in self._graph.notes)
        board = _core.Board(name, vertices, self._edges, self._cells())
        has_cells = "cells" in self._given
        return _core.games_of(board, has_cells, self._embedding(), self._graph.kind, reading)
