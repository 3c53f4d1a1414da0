// Each format as people save it.
#include <fmt/format.h>

#include "board/automorphisms.hpp"
#include "cycles/convert.hpp"
#include "cycles/load.hpp"
#include "io/read/kites.hpp"
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

auto game_of(const Position& position) {
  return detail::certificate(
      detail::game_graph(position.board(), position.board().cells(), position.played()));
}

TEST(Formats, AreToldApartAndGiveTheSameGame) {
  const auto expected = game_of(position_of("lollipop:3,1"));
  for (const std::string& text : kites()) {
    EXPECT_EQ(error_of([&] { EXPECT_EQ(game_of(parse(text)), expected) << text; }), "no error")
        << text;
  }
}

TEST(Formats, KnowTheirCatches) {
  const Board sparse = parse(":Fa@x^").board();
  EXPECT_EQ(convert(Position(sparse), Target::edge_list).bytes,
            "# edge list\n0 1\n0 2\n1 2\n5 6\n");
  EXPECT_EQ(sparse.vertices().size(), 7);
  for (const char* spec : {"cycle:60", "cycle:28", "cycle:300"}) {
    for (const Target target : {Target::graph6, Target::planar_code}) {
      EXPECT_EQ(game_of(parse(convert(position_of(spec), target).bytes)),
                game_of(position_of(spec)))
          << spec;
    }
  }
}

TEST(Formats, AnErrorNamesItsPlaceAndCause) {
  const std::map<std::string, std::string> cases{
      {"0 1 2\n1 0 2\n2 0 1\n", "`format = adjacency-list`"},
      {"3 3\n0 1\n1 2\n2 0\n", ":1: this line could be the counts"},
      {"a-b b-c\nc-d d-e\n", "`format = edge-list`"},
      {"a b c\nb c d e\n", "`format = faces`"},
      {"0,1 1,2\n2,3 3,4\n", "could be several names"},
      {"a b\nb c\nc\nc d\n", ":3: an edge needs two vertices"},
      {"a b\nb c\nc c\n", ":3: the edge from c to itself"},
      {"a b\nb caf\xe9\n", ":2: this is not UTF-8"},
      {"0 1 1\n1 0 1\n", "3 columns but only 2 rows"},
      {"0 1 1 0\n1 0 1 0\n1 1 0\n0 0 0 0", ":3: this row should be 4"},
      {"Dx", ":1: graph6 for 5 vertices has 2 characters"},
      {"4 bcd,adc,abd,ac", "does not list each neighbour of d just once"},
      {"4 bcd,acd,abd,abc", "fits no plane drawing"},
      {std::string(">>planar_code<<\3\2\3\0\1", 20), "graph 1: the planar_code ends"},
      {"graph {\n a -- b\n b -- ;\n c -- d\n}", ":3: bad DOT"},
      {"<graphml>\n<graph>\n<node id=a/>", ":3: bad XML"},
      {"<svg/>", "not GraphML"},
      {"[(0, 1), (1,)]", "edge 2: an edge is two vertices"},
      {"[[1,2,3],[2,3,1]]", "could be a cell"},
      {"PK\3\4", "save it as CSV"},
      {"source,target\n", "a header but no edge"},
      {"0: 1 2;x\n1: 0 2;x\n", "has no line of its own"},
      {"\tvon\tnach\n0\ta\tb\n1\tb\tc\n2\tc\ta\n", "`columns = von,nach`"},
      {"source target\na b c\nb c\n", "more fields than the header"},
      {"a:b b:c c:a", "a second colon"},
      {"a:b\nb:c\nc:a\n\na:d\n", "start another"},
      {"a b\nb c\nc a\nfree a\n", ":4: this is a line of a board file"},
      {"a b\nb c\nc a\narrow a b\n", ":4: this is a line of a board file"},
      {"[[1,2,3],[1,3,4]]", "could be a cell"},
      {"[[1,2,3],[0,2],[0,1,3],[0,2]]", "a list of neighbours"},
      {"0 [1, 2]\n1 [0, 2]\n2 [0, 1]\n", "could be several names"},
      {"a -> b, c\nb -> a, c\nc -> a, b\n", "could be several names"},
      {"cell (a b c)\nedge c d", "a piece of a list"},
      {R"({"V":[1,2,3],"E":[[1,2],[2,3],[3,1]]})", "could be a heading"},
      {R"({"edges":[[1,2],[2,3]],"free":[3]})", "go under"},
      {R"({"nodes":[{"id":"a"},{"id":"b"}],"links":[{"source":0,"target":1}]})", "by their ids"},
      {"graph{1a--1b--1c--1a}", "needs double quotes"},
      {"graph{v1.1--v1.2}", "needs double quotes"},
      {"a-b 1\nb-c 2\nc-a 3\n", "a weight or a vertex"},
      {"a b, b c\nc a, c d\n", "could be several names"},
      {"cel a b c", "did you mean cell?"},
      {utf16(u"cell a b c\n", true), "nor UTF-16 with a byte-order mark"},
      {utf16(u"cell a b c\n", false), "nor UTF-16 with a byte-order mark"},
      {"\x1f\x8b\x08", "gzip data is damaged or cut short"},
      {"<?xml version='1.0'?>\n<gexf><graph/></gexf>", "this is GEXF"},
      {"%%MatrixMarket matrix coordinate pattern symmetric\n3 3 3\n2 1\n3 1\n3 2\n",
       "Matrix Market"},
      {"LEDA.GRAPH\nvoid\nvoid\n-2\n2\n|{}|\n|{}|\n1\n1 2 0 |{}|\n", "this is LEDA"},
      {"\\begin{tikzpicture}\n\\draw (a) -- (b);\n\\end{tikzpicture}", "this is TikZ"},
      {"nodedef>name VARCHAR\na\nb\nedgedef>node1 VARCHAR,node2 VARCHAR\na,b\n", "this is GDF"},
      {"graph TD\nA-->B\nB-->C\nC-->A\n", "a piece of a list"},
      {"alder\nbirch\ncedar\n", ":1: an edge needs two vertices"},
      {"e 1 2\ne 2 3\ne 3 1\n", "`columns = 2,3`"},
      {"p edge 3 3\ne 1 2\ne 2 3\n", "promises 3 edges and lists 2"},
      {"p edge 3 1\ne 1 4\n", ":2: there is no vertex 4"},
      {"*Vertices 2\n*Cluster\n1\n", ":2: the section *Cluster is not read"},
      {"graph [\n node [ id 1 ]\n edge [ source 1 ]\n]", "lacks its source or its target"},
      {"{1 <-> 2,\n 2 <-> }", ":2: expected a name"},
      {"Graph[{1 <-> 2}, VertexCoordinates -> {}]", "give EdgeList[g]"},
      {"1 2\n2 3\n3 1\n#\n1 3\n", "`format = tgf`"},
      {"1: 2 3 0\n2: 1 3 0\n3: 1 2 0\n", "could be a mark or a vertex"},
      {"N=3\n1: 2 3 0\n2: 1 3 0\n", "there are 2 lists of 3"},
      {"Graph 1, order 3.\n3 3\n0 1  0 2\n", "should have 3 vertices and 3 edges"},
      {";gA\n", "none was read"},
      {"eins,zwei\nabc,bcd\nbcd,cde\ncde,abc\n", ":1: this line could be a header"},
      {"source,target,note\na,b,\"open\nb,c,x\n", "the quote in line 2 is never closed"},
      {"source\ttarget\tweight\na\tb\t1\nb\t\t2\n", ":3: a field is empty"},
      {"graph { a -- b [pos=\"1,2 3,4\"] }", "not one spline"},
      {"graph { a -- b } graph { c -- d }", "only one graph"}};
  for (const auto& each : cases) {
    const std::string message = error_of([&] { parse(each.first); });
    EXPECT_THAT(message, ::testing::StartsWith("test.board")) << each.first;
    EXPECT_THAT(message, HasSubstr(each.second)) << each.first;
  }
}

TEST(Formats, CanBeNamed) {
  LoadOptions options;
  options.format = Format::edge_list;
  EXPECT_EQ(read_board("0 1 2\n1 0 2\n2 0 1\n", "x", options).position.board().edges().size(), 2);
  options.format = Format::adjacency_list;
  EXPECT_EQ(read_board("0 1 2\n1 0 2\n2 0 1\n", "x", options).position.board().edges().size(), 3);
}

TEST(Formats, RefuseWhatIsPastTheirLimits) {
  std::string groups = "<graphml><graph>";
  for (int i = 0; i < 200; ++i) groups += fmt::format("<node id='{}'><graph>", i);
  for (int i = 0; i < 200; ++i) groups += "</graph></node>";
  std::string side;
  for (int i = 0; i < 500; ++i) side += fmt::format(" {}", i);
  std::string hub = fmt::format(R"({{"{}": [0)", std::string(100'000, 'h'));
  for (int i = 1; i < 1000; ++i) hub += fmt::format(",{}", i);
  for (const std::string& text : {std::string(5000, '[') + "0", "graph " + std::string(5000, '{'),
                                  groups + "</graph></graphml>", std::string(":~~~~~~~~"),
                                  fmt::format("graph {{ {{{0}}} -- {{{0}}} }}", side), hub + "]}",
                                  std::string("*Vertices 999999999999")}) {
    EXPECT_THAT(error_of<LimitError>([&] { parse(text); }), HasSubstr("at most"))
        << text.substr(0, 20);
  }
}

TEST(Streams, GoOnPastABadBoard) {
  const std::map<std::string, std::string> streams{
      {"Bw\nD~{\nnot a graph\nC~\n:Fa@x^\n", "3!!64"},
      {"1: 2\n2: 1\n\n1: 1 2\n2: 1\n\n1: 2 3\n2: 3\n3:\n", "1!3"},
      {"0 1 1\n1 0 1\n1 1 0\n\n1 1 0\n1 0 0\n0 0 0\n\n0 1 0\n1 0 0\n0 0 0\n", "3!1"},
      {"{\"edge_list\":[[1,2]]}\n{\"edge_list\":[[1,\n{\"edge_list\":[[1,2],[2,3]]}\n", "1!2"},
      {"3 bc,ca,ab\n3 bc,c,ab\n2 b,a\n", "3!1"}};
  for (const auto& [text, expected] : streams) {
    std::istringstream in(text);
    BoardStream stream(in, "x");
    std::string found;
    while (found.size() < 10) {
      try {
        const std::optional<Loaded> loaded = stream.next();
        if (!loaded) break;
        found += std::to_string(loaded->position.board().edges().size());
      } catch (const InputError&) {
        found += '!';
      }
    }
    EXPECT_EQ(found, expected) << text;
  }
}

/// The same board under awkward names, without vertices that no edge has.
Position with_odd_names(const Position& position) {
  static const std::vector<std::string> kOdd{"a b", "\"",   "x\\", "<&>", "=1+1", "é;",  "%41",
                                             "\n",  "node", "#",   "a,",  " ",    "a>b", "0.0"};
  const Board& board = position.board();
  Board renamed("a <title> \\ 100%");
  const auto image = [&](VertexId vertex) {
    const VertexId id =
        renamed.add_vertex(vertex < kOdd.size() ? kOdd[vertex] : std::to_string(vertex));
    if (board.vertices()[vertex].free) renamed.set_free(id);
    renamed.set_point(id, {0.1 * id, -1e-7 * id * id});
    return id;
  };
  for (const auto [u, v] : board.edges()) renamed.add_edge(image(u), image(v));
  for (Cell cell : board.cells()) {
    std::ranges::transform(cell, cell.begin(), image);
    renamed.add_cell(cell);
  }
  std::vector<Move> arrows;
  for (const Move move : position.played()) arrows.push_back({image(move.from), image(move.to)});
  return Position::with_arrows(renamed, arrows);
}

TEST(RoundTrips, KeepTheGameOrAtLeastTheGraph) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Rng rng(seed);
    const Position position = with_odd_names(random_case(rng));
    const Board& board = position.board();
    for (const Target target : {Target::board, Target::json, Target::dot, Target::graphml}) {
      const Converted converted = convert(position, target);
      SCOPED_TRACE(converted.bytes);
      const Position back = parse(converted.bytes);
      EXPECT_EQ(game_of(back), game_of(position));
      EXPECT_EQ(back.board().name(), board.name());
      for (const Vertex& vertex : board.vertices())
        EXPECT_EQ(back.board().vertices()[back.board().find_vertex(vertex.name).value()].point,
                  vertex.point);
      EXPECT_THAT(converted.notes, IsEmpty());
    }
    const auto graph_of = [](const Board& of) {
      detail::ColouredGraph graph = detail::game_graph(of, {});
      std::ranges::replace(graph.colours, 1U, 0U);
      return detail::certificate(graph);
    };
    for (const Target target : {Target::graph6, Target::planar_code, Target::edge_list}) {
      const Converted converted = convert(position, target);
      EXPECT_EQ(graph_of(parse(converted.bytes).board()), graph_of(board)) << converted.bytes;
      if (cycle_rank(board) == 0) continue;
      EXPECT_THAT(converted.notes, ::testing::Contains(HasSubstr("the cells")));
    }
  }
}

TEST(Matrices, AreThoseOfTheArrows) {
  const Position position = position_of("triangle-with-rogue", "a:b a:c");
  EXPECT_EQ(convert(position, Target::incidence).bytes,
            "# rows: a b c d\n# columns: a-b b-c c-a a-d\n-1 0 -1 0\n1 0 0 0\n0 0 1 0\n0 0 0 0\n");
  EXPECT_EQ(convert(position, Target::adjacency).bytes,
            "# rows: a b c d\n# columns: a b c d\n0 1 1 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n");
}

}  // namespace
}  // namespace cycles::test
