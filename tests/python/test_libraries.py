"""Graphs as other libraries hold them, and the rule set that a position carries."""

import igraph
import networkx as nx
import pytest
import rustworkx

import cycles

# One triangle inside another has one cell. With no drawing, the graph has two.
NESTED = {"a": (0, 0), "b": (2, 1), "c": (2, -1), "d": (3, 3), "e": (3, -3)}


@pytest.fixture
def drawn(butterfly):
    graph = nx.Graph(butterfly)
    for vertex, (x, y) in NESTED.items():
        graph.nodes[vertex].update(x=float(x), y=float(y))
    return graph


def test_igraph_brings_its_names_and_its_drawing(drawn):
    assert cycles.solve(igraph.Graph.Ring(5)).winning_moves[0] == (0, 1)
    graph = igraph.Graph.from_networkx(drawn, vertex_attr_hashable="name")
    assert cycles.Board(graph).cells == [("a", "b", "c")]
    del graph.vs["x"], graph.vs["y"]
    graph["layout"] = igraph.Layout([NESTED[name] for name in graph.vs["name"]])
    assert cycles.solve(graph).nimber == 2
    with pytest.raises(cycles.InputError, match="several edges"):
        cycles.solve(igraph.Graph([(0, 1), (0, 1)]))


def test_rustworkx_brings_its_indices_and_its_drawing(drawn):
    graph = rustworkx.networkx_converter(drawn, keep_attributes=True)
    assert cycles.Board(graph).cells == [(0, 1, 2)]
    ring = rustworkx.generators.cycle_graph(5)
    ring.remove_node(0)
    assert cycles.solve(ring).winning_moves == [(2, 3), (3, 2)]
    with pytest.raises(cycles.InputError, match="directed"):
        cycles.solve(rustworkx.generators.directed_cycle_graph(3))


@pytest.mark.parametrize(
    ("write", "read", "place"),
    [
        (nx.write_gml, nx.read_gml, lambda x, y: {"graphics": {"x": x, "y": y}}),
        (nx.write_gexf, nx.read_gexf, lambda x, y: {"viz": {"position": {"x": x, "y": y, "z": 0}}}),
        (nx.write_pajek, nx.read_pajek, lambda x, y: {"x": x, "y": y}),
        (nx.nx_pydot.write_dot, nx.nx_pydot.read_dot, lambda x, y: {"pos": f'"{x},{y}!"'}),
    ],
)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_readers_of_networkx_give_drawings(butterfly, tmp_path, write, read, place):
    graph = nx.Graph(butterfly)
    nx.set_node_attributes(graph, {vertex: place(*at) for vertex, at in NESTED.items()})
    write(graph, tmp_path / "file")
    assert cycles.solve(read(tmp_path / "file")).nimber == 2


def test_numbers_that_could_be_a_drawing_are_not_passed_over(butterfly):
    graph = nx.Graph(butterfly)
    nx.set_node_attributes(graph, NESTED, "coords")
    with pytest.raises(cycles.InputError, match="ignore_drawing"):
        cycles.solve(graph)
    with pytest.warns(cycles.CyclesWarning):
        assert cycles.solve(graph, ignore_drawing=True).nimber == 0


def test_lists_of_neighbours_are_not_taken_for_edges():
    for lists in ({0: (1, 2), 1: (0, 2), 2: (0, 1)}.items(), igraph.Graph.Ring(4).get_adjlist()):
        with pytest.raises(cycles.InputError, match="lists of neighbours"):
            cycles.solve(lists)
    assert cycles.solve([(0, 1), (1, 2), (2, 3), (3, 0)]).nimber == 0
    assert cycles.solve(list(nx.cycle_graph([(0, 0), (0, 1), (1, 1)]).edges)).nimber == 1


class OldSageGraph:
    """As in Sage 9.5, which raises where later ones give None."""

    def __init__(self, edges, embedding=None):
        self.graph, self.embedding = nx.Graph(edges), embedding

    def name(self):
        return ""

    def is_directed(self):
        return False

    def vertex_iterator(self):
        return iter(self.graph)

    def edge_iterator(self, labels):
        return iter(self.graph.edges(data=labels))

    def get_pos(self):
        return NESTED

    def get_embedding(self):
        if self.embedding is None:
            raise ValueError("has no embedding")
        return self.embedding


def test_an_embedding_that_sage_has_stored_does_not_displace_the_drawing(butterfly):
    assert cycles.solve(OldSageGraph(butterfly)).nimber == 2
    side_by_side = {"a": [*"bcde"], "b": [*"ca"], "c": [*"ab"], "d": [*"ea"], "e": [*"ad"]}
    with pytest.raises(cycles.InputError, match="pos"):
        cycles.solve(OldSageGraph(butterfly, side_by_side))


@pytest.mark.filterwarnings("ignore:the store does not hold")
def test_a_position_keeps_its_rule_set(tmp_path):
    result = cycles.solve("fan:4", rules="misere", workdir=tmp_path / "store", keep=True)
    (tmp_path / "a.json").write_text(cycles.convert(result.position, "json"))
    for source in (result.position, tmp_path / "a.json", tmp_path / "store"):
        assert cycles.Position(source).rules == "misere"
        assert cycles.solve(source).winner == "first"
        assert cycles.analyze(source).result.winner == "first"
        with pytest.warns(cycles.CyclesWarning, match="saved under misere"):
            assert cycles.solve(source, rules="standard").winner == "second"
    (row,) = cycles.table(str(tmp_path / "a.json"))
    assert (row["rules"], row["winner"]) == ("misere", "first")
    assert cycles.solve(row["position"]).winner == "first"


def test_columns_pick_the_ends(tmp_path):
    (tmp_path / "a.csv").write_text("id,left,right\n1,a,b\n2,b,c\n3,c,a\n")
    assert cycles.solve(tmp_path / "a.csv", columns=["left", "right"]).nimber == 1
    assert cycles.solve(tmp_path / "a.csv", columns=[2, 3]).nimber == 1
