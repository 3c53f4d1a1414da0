// Each format as people save it.
#include <fmt/format.h>

#include "board/game_graph.hpp"
#include "cycles/convert.hpp"
#include "cycles/load.hpp"
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

auto game_of(const Position& position) {
  return detail::certificate(
      detail::game_graph(position.board(), position.board().cells(), position.played()));
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    for (const int shift : {big_endian ? 8 : 0, big_endian ? 0 : 8})
      bytes += static_cast<char>(unit >> shift);
  }
  return bytes;
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): the formatter cuts long texts.
/// A triangle with a path of two edges at one corner.
const std::vector<std::string> kKites{
    "0 1\n1 2\n2 0\n2 3\n3 4\n",
    "0 1 {}\r\n1 2 {'weight': 3}\r\n2 0 {}\r\n\r\n2 3 {}\r\n3 4 {}",
    "\ufeffSource,Target,Weight\na,b,1\nb,c,1\nc,a,2\nc,d,1\nd,e,1\n,,\n",
    ",source,target\n0,a,b\n1,b,c\n2,c,a\n3,c,d\n4,d,e\n",
    "sep=;\nMy little board\nvon;nach\n1;2\n2;3\n3;1\n3;4\n4;5\n",
    "New York\tLos Angeles\nLos Angeles\t東京\n東京\tNew York\n東京\tΩ\nΩ\tМосква\n",
    "\"a, the first\",b\nb,c\nc,\"a, the first\"\nc,d\nd,e\n",
    "a-b\nb - c\nc--a\nc->d\nd\u2013e\n",
    "a-b, b-c, c-a, c-d, d-e",
    "a b\nb a\nb c\nc b\nc a\na c\nc d\nd c\nd e\ne d\n",
    "0 1 0.5\n1 2 1.5\n2 0 1\n2 3 1\n3 4 2\n",
    "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n(1, 1) (0, 0) {}\n(1, 1) (2, 1) {}\n(2, 1) (3, 1) {}\n",
    "[(0, 1), (1, 2), (2, 0), (2, 3), (3, 4)]",
    "[(0, 1, None), (1, 2, None),\n (2, 0, None), (2, 3, None), (3, 4, None),]",
    "EdgeView([('a', 'b'), ('b', 'c'), ('c', 'a'), ('c', 'd'), ('d', 'e')])",
    "{0: [1, 2], 1: [2], 2: [3], 3: [4]}",
    R"({"nodes":[{"id":1},{"id":2}],"links":[{"source":1,"target":2},[2,3],[3,1],[3,4],[4,5]]})",
    "1: 2 3\n2: 1 3\n\n3: 1 2 4\n4: 3 5\n5: 4\n",
    "Graph 1, order 5.\n  0 : 1 2;\n  1 : 0 2;\n  2 : 0 1 3;\n  3 : 2 4;\n  4 : 3;\n",
    "# networkx\n0 1 2\n1 2\n2 3\n3 4\n4\n",
    "0 1 1 0 0\n1 0 1 0 0\n1 1 0 1 0\n0 0 1 0 1\n0 0 0 1 0\n",
    "01100\n10100\n11010\n00101\n00010\n",
    "[0 1 1 0 0]\n[1 0 1 0 0]\n[1 1 0 1 0]\n[0 0 1 0 1]\n[0 0 0 1 0]\n",
    "[[0,1,1,0,0],[1,0,1,0,0],[1,1,0,1,0],[0,0,1,0,1],[0,0,0,1,0]]",
    ",0,1,2,3,4\n0,0.0,1.0,1.0,0.0,0.0\n1,1,0,1,0,0\n2,1,1,0,1,0\n3,0,0,1,0,1\n4,0,0,0,1,0\n",
    ";a;b;c;d;e\na;0;1;1;0;0\nb;1;0;1;0;0\nc;1;1;0;1;0\nd;0;0;1;0;1\ne;0;0;0;1;0\n",
    "\tsource\ttarget\n0\t1\t2\n1\t2\t3\n2\t3\t1\n3\t3\t4\n4\t4\t5\n",
    "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n\"3\" \"c\" \"a\"\n4 c d\n5 d e\n",
    "a:b\nb:c\nc:a\na:d\nd:e\n",
    "0: {1, 2}\n1: {0, 2}\n2: {0, 1, 3}\n3: {4}\n",
    "DxC\n",
    ">>graph6<<DxC\r\n",
    "5 bc,ca,abd,ce,d\n",
    std::string(">>planar_code<<\5\2\3\0\3\1\0\1\2\4\0\3\5\0\4\0", 31),
    std::string("\5\2\3\0\3\1\0\1\2\4\0\3\5\0\4\0", 16),
    std::string(
        ">>planar_code le<<\0\5\0\2\0\3\0\0\0\3\0\1\0\0\0\1\0\2\0\4\0\0\0\3\0\5\0\0\0\4\0\0\0", 51),
    "/* a { */ STRICT Graph g {\r\n α -- β -- c -- α; // }\n c -- {d} d -- \"e f\" [color=red] }",
    "<?xml version='1.0'?><graphml><graph><node id='a'/><node id='b'/><node id='c'/><node "
    "id='d'/><node id='&lt;'/>"
    "<edge source='a' target='b'/><edge source='b' target='c'/><edge source='c' target='a'/><edge "
    "source='c' target='d'/>"
    "<edge source='d' target='&lt;'/></graph></graphml>",
    "PATH a b c a\nPath c d e\nVERTEX a 0 0\nvertex b 0 1,5\nvertex c 1,0 \u22120,5\nvertex d 2 "
    "0\nvertex e 3 0\n",
    utf16(u"\ufeffa\t😀\r\n😀\tc\r\nc\ta\r\nc\t😁\r\n😁\te\r\n", false),
    utf16(u"cell a b c\npath c d e\n", true)};
// NOLINTEND(bugprone-suspicious-missing-comma)

TEST(Formats, AreToldApartAndGiveTheSameGame) {
  const auto expected = game_of(position_of("lollipop:3,1"));
  for (const std::string& text : kKites) {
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
      {"0 1 2\n1 0 2\n2 0 1\n", "`format`"},
      {"3 3\n0 1\n1 2\n2 0\n", ":1: this line could be an edge, or the counts"},
      {"a-b b-c\nc-d d-e\n", "`format`"},
      {"a b c\nb c d e\n", "start the line with \"cell\""},
      {"0,1 1,2\n2,3 3,4\n", "mixes two separators"},
      {"a b\nb c\nc\nc d\n", ":3: an edge needs two vertices"},
      {"a b\nb c\nc c\n", ":3: the edge from c to itself"},
      {"a b\nb caf\xe9\n", ":2: this is not UTF-8"},
      {"0 1 1\n1 0 1\n", "3 columns but only 2 rows"},
      {"0 1 1 0\n1 0 1 0\n1 1 0\n0 0 0 0", ":3: this row should be 4"},
      {"Dx", ":1: graph6 for 5 vertices has 2 characters"},
      {"4 bcd,adc,abd,ac", "b has the neighbour d, but d does not have b"},
      {"4 bcd,acd,abd,abc", "fits no plane drawing"},
      {std::string(">>planar_code<<\3\2\3\0\1", 20), "graph 1: the planar_code ends"},
      {"graph {\n a -- b\n b -- ;\n c -- d\n}", ":3: bad DOT"},
      {"graph { a [pos=\"1\"] a -- b }", "node \"a\": its position"},
      {"<graphml>\n<graph>\n<node id=a/>", ":3: bad XML"},
      {"<svg/>", "not GraphML"},
      {"[(0, 1), (1,)]", "edge 2: an edge is two vertices"},
      {"[[1,2,3],[2,3,1]]", "could be a cell"},
      {"PK\3\4", "save it as CSV"},
      {"source,target\n", "a header but no edge"},
      {"0: 1 2;x\n1: 0 2;x\n", "has no line of its own"},
      {"\tvon\tnach\n0\ta\tb\n1\tb\tc\n2\tc\ta\n", "numbers of the rows"},
      {"source target\na b c\nb c\n", "more fields than the header"},
      {"a:b b:c c:a", "a second colon"},
      {"a:b\nb:c\nc:a\n\na:d\n", "start another"},
      {"a b\nb c\nc a\nfree a\n", ":4: this is a line of a board file"},
      {"a b\nb c\nc a\narrow a b\n", ":4: this is a line of a board file"},
      {"[[1,2,3],[1,3,4]]", "could be a cell"},
      {"[[1,2,3],[0,2],[0,1,3],[0,2]]", "a list of neighbours"},
      {"0 [1, 2]\n1 [0, 2]\n2 [0, 1]\n", "mixes two separators"},
      {"a -> b, c\nb -> a, c\nc -> a, b\n", "mixes two separators"},
      {"cell (a b c)\nedge c d", "a piece of a list"},
      {R"({"V":[1,2,3],"E":[[1,2],[2,3],[3,1]]})", "is not read"},
      {R"({"edges":[[1,2],[2,3]],"free":[3]})", "go under"},
      {R"({"nodes":[{"id":"a"},{"id":"b"}],"links":[{"source":0,"target":1}]})", "by their ids"},
      {"graph{1a--1b--1c--1a}", "needs double quotes"},
      {"graph{v1.1--v1.2}", "needs double quotes"},
      {"a-b 1\nb-c 2\nc-a 3\n", "a weight or a vertex"},
      {"a b, b c\nc a, c d\n", "mixes two separators"},
      {"cel a b c", "did you mean cell?"}};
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
  std::string elements;
  for (int i = 0; i < 5000; ++i) elements += "<a>";
  for (const std::string& text : {std::string(5000, '[') + "0", "graph " + std::string(5000, '{'),
                                  elements, std::string(":~~~~~~~~")}) {
    EXPECT_THAT(error_of<LimitError>([&] { parse(text); }), HasSubstr("at most"))
        << text.substr(0, 20);
  }
}

TEST(Formats, NeverFailInAnotherWayOnDamagedInput) {
  Rng rng(1);
  int read = 0;
  for (int round = 0; round < 60; ++round) {
    for (std::string text : kKites) {
      const std::size_t at = rng.below(text.size());
      text.replace(
          at, rng.below(4), rng.below(3),
          rng.one_in(2) ? text[rng.below(text.size())] : static_cast<char>(rng.below(256)));
      if (rng.one_in(5)) text.resize(at);
      try {
        parse(text);
        ++read;
      } catch (const InputError& error) {
        EXPECT_THAT(error.what(), ::testing::StartsWith("test.board"));
      } catch (const LimitError& error) {
        EXPECT_THAT(error.what(), HasSubstr("at most"));
      }
    }
  }
  EXPECT_GT(read, 100);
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
