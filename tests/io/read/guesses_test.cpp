// What a reader does not understand is refused, and a drawing that it cannot read is still one.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cycles/load.hpp"
#include "support/program.hpp"

namespace cycles::test {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

std::string graphml(const std::string& keys, const std::string& graph) {
  return fmt::format(R"(<graphml>{}<graph edgedefault="undirected">{}</graph></graphml>)", keys,
                     graph);
}

std::string graphml_edges(std::initializer_list<const char*> edges) {
  std::string text;
  for (const char* edge : edges)
    text += fmt::format(R"(<edge source="{}" target="{}"/>)", edge[0], edge[1]);
  return text;
}

constexpr const char* kNodes = R"(<node id="a"/><node id="b"/><node id="c"/>)";

void expect_refused(const Cases& cases) {
  for (const auto& each : cases)
    EXPECT_THAT(error_of([&] { parse(each.first); }), HasSubstr(each.second)) << each.first;
}

std::string names_in(const std::string& text, const LoadOptions& options = {}) {
  const Board board = read_board(text, "x", options).position.board();
  std::set<std::string> names;
  for (const Vertex& vertex : board.vertices()) names.insert(vertex.name);
  return fmt::format("{}: {}", board.edges().size(), fmt::join(names, " "));
}

TEST(ParallelEdges, AreRefusedUnlessEveryEdgeIsListedBothWays) {
  for (const std::string& text :
       {std::string("graph { a -- b -- c -- a; b -- a }"),
        std::string("digraph { a -> b -> c; a -> b }"),
        graphml("", kNodes + graphml_edges({"ab", "bc", "ab"})),
        std::string(R"({"multigraph":true,"nodes":[{"id":0},{"id":1}],"links":[)"
                    R"({"source":0,"target":1,"key":0},{"source":0,"target":1,"key":1}]})"),
        std::string("*Vertices 3\n*Edges\n1 2\n2 3\n1 2\n"), std::string("{1<->2, 2<->3, 2<->1}")})
    expect_refused({{text, "are joined twice"}});
  EXPECT_EQ(names_in("graph { a -- b -- c -- b -- a }"), "2: a b c");
  EXPECT_EQ(names_in(graphml("", kNodes + graphml_edges({"ab", "bc", "ba", "cb"}))), "2: a b c");
}

TEST(SomeDirectedEdges, CouldBeMoves) {
  for (const std::string& text :
       {std::string("graph { a -- b [dir=forward]; b -- c }"),
        std::string("digraph { a -> b; b -> c [dir=none] }"),
        std::string("digraph { a -> b; b -> c [arrowhead=none] }"),
        graphml("", kNodes + graphml_edges({"ab"}) +
                        R"(<edge source="b" target="c" directed="true"/>)"),
        std::string("*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3\n"), std::string("{1->2, 2<->3}"),
        std::string("a->b\nb-c\n"), std::string("a -> b\nb -- c\n")})
    expect_refused({{text, "only some edges are directed"}});
  EXPECT_EQ(names_in("digraph { a -> b -> c }"), "2: a b c");
  EXPECT_EQ(parse(run_cycles("convert k4 --moves a:b --to dot").out).played().size(), 1);
}

TEST(AFieldOrALine, IsPassedOverOnlyIfTheFileSaysWhatItIs) {
  expect_refused({{R"([["a","b"],["b","c"],["c","a "]])", "differ only in"},
                  {"1 2 7\n2 3 8\n3 1 9\n", "`format = edge-list`"},
                  {"My board\na b\nb c\nc a\n", "could be a header or a title"},
                  {"id,left,right\n1,a,b\n2,b,c\n3,c,a\n", "`columns = 2,3`"},
                  {"a,b\nb,c\nc,NA\n", "could be a missing value"},
                  {"source,target,weight\na,b,1\nb,c,1\na,c,0\n", "could mean no edge"},
                  {"a,b\nb,c\n#1,a\n", "could be a comment"},
                  {"0 1 0\n0 0 1\n1 0 0\n", "neither symmetric nor triangular"},
                  {"1: 2 3\n2: 1 3\n3: 1 2\nDiameter: 1\n", "could be a heading"}});
  for (const char* text : {"a b 2\nb c 3\nc a 4\n", "My board\nfrom,note,to\na,x,b\nb,y,c\nc,z,a\n",
                           "a b {}\nb c {'weight': 2}\nc a {}\n"})
    EXPECT_EQ(names_in(text), "3: a b c") << text;
}

TEST(AWholeNumber, IsOneVertexHoweverItIsWritten) {
  EXPECT_EQ(parse("1E+00,2\n2.00,3\n3.0,1\n").board().vertices().size(), 3);
}

TEST(Columns, AreGivenByHeadingOrByNumber) {
  const std::string table = "id,left,kind,right\n1,a,x,b\n2,b,x,c\n3,c,x,a\n";
  LoadOptions options;
  for (const std::vector<std::string>& columns :
       {std::vector<std::string>{"left", "right"}, {"2", "4"}}) {
    options.columns = columns;
    EXPECT_EQ(names_in(table, options), "3: a b c");
  }
  options.columns = {"left", "rihgt"};
  EXPECT_THAT(error_of([&] { names_in(table, options); }), HasSubstr("id,left,kind,right"));
}

TEST(AMatrix, WithWeightsIsNotTakenForOneWithLabels) {
  LoadOptions options;
  options.format = Format::matrix;
  for (const char* text :
       {"0 2 1\n2 0 1\n1 1 0\n", "0 1 2\n1 0 1\n2 1 0\n", "0 2 2\n2 0 1\n2 1 0\n"})
    EXPECT_THAT(error_of([&] { names_in(text, options); }), HasSubstr("write 1 for each edge"))
        << text;
  EXPECT_EQ(names_in("v 2 1\n2 0 1\n1 1 0\n", options), "1: 1 2");
}

/// One triangle inside another, which has one cell. With no drawing, the graph has two.
std::string nested(std::string_view x, std::string_view y) {
  std::string text = "graph { a -- b -- c -- a -- d -- e -- a ";
  for (const auto& [name, across, up] :
       {std::tuple('a', 0, 0), {'b', 2, 1}, {'c', 2, -1}, {'d', 3, 3}, {'e', 3, -3}})
    text += fmt::format("{} [{}={} {}={}] ", name, x, across, y, up);
  return text + '}';
}

TEST(AnUnreadDrawing, IsRefusedIfTheGameDependsOnIt) {
  EXPECT_EQ(parse(nested("x", "y")).board().cells().size(), 1);
  expect_refused(
      {{nested("lon", "lat"), "`ignore_drawing`"},
       {R"({"edges":[[1,2],[2,3],[3,1],[1,4],[4,5],[5,1]],"at":[[0,0],[2,1],[2,-1],[3,3],[3,-3]]})",
        "`ignore_drawing`"}});
  LoadOptions options;
  options.ignore_drawing = true;
  EXPECT_EQ(read_board(nested("lon", "lat"), "x", options).position.board().cells().size(), 2);
  EXPECT_EQ(names_in("graph { a [lon=0 lat=1] b [lon=2 lat=3] c [lon=5 lat=0] a -- b -- c -- a }"),
            "3: a b c");
}

TEST(Graphml, HasDefaultsLabelsAndEncodings) {
  const Board board =
      parse(
          graphml(
              R"(<key id="f" for="node" attr.name="free"><default>true</default></key>)"
              R"(<key id="x" for="node" attr.name="x"><default>4</default></key>)"
              R"(<key id="y" for="node" attr.name="y"><default>5</default></key>)",
              R"(<node id="a"/><node id="b"><data key="f">false</data><data key="y">6</data></node>)" +
                  graphml_edges({"ab"})))
          .board();
  EXPECT_TRUE(board.vertices()[0].free);
  EXPECT_FALSE(board.vertices()[1].free);
  EXPECT_EQ(board.vertices()[0].point, (Point{4, 5}));
  EXPECT_EQ(board.vertices()[1].point, (Point{4, 6}));
  EXPECT_EQ(names_in(R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" +
                     graphml(R"(<key id="l" for="node" attr.name="label"/>)",
                             "<node id='a'><data key='l'>K\xf6ln</data></node>"
                             "<node id='b'><data key='l'>Ulm</data></node>" +
                                 graphml_edges({"ab"}))),
            "1: K\u00f6ln Ulm");
}

TEST(ValidFiles, WithRarerPartsAreRead) {
  EXPECT_EQ(names_in("*Vertices 3\n*Edges\n1 2\n2 3\n*Partition p\n*Vertices 3\n1\n1\n2\n"),
            "2: 1 2 3");
  EXPECT_EQ(names_in("p edge 3 2\nd 2 L2\nv 1 0 0\nv 2 1 0\nv 3 1 1\nx SEED 4\ne 1 2\ne 2 3\n"),
            "2: 1 2 3");
  EXPECT_EQ(
      names_in(
          R"(graph [ node [ id 0 label "K&ouml;ln" ] node [ id 1 label "A&#38;B" ] edge [ source 0 target 1 ] ])"),
      "1: A&B K\u00f6ln");
}

using Text = InFolder;

TEST_F(Text, IsDecodedAlikeInEveryKindOfFile) {
  for (const char* made : {"strategy k4", "strategy k4 --find-rules --enough 9 -o r > prose; cat r",
                           "analyze cycle:4 --json", "table fan:1..2 --shard 0/1 --json"}) {
    const std::string reader = made[0] == 't' ? "merge -" : "verify -";
    const std::string text = shell(fmt::format("cycles {}", made)).out;
    const Outcome plain = run_cycles(reader, text);
    EXPECT_EQ(plain.code, 0) << made << plain.err;
    for (const char* saved :
         {"iconv -f UTF-8 -t UTF-16", R"(printf '\357\273\277'; sed 's/$/\r/')", "gzip"})
      EXPECT_EQ(run_cycles(reader, run_shell(saved, text).out).out, plain.out) << made << saved;
  }
}

}  // namespace
}  // namespace cycles::test
