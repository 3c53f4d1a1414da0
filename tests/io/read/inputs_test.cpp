// Files as graph tools write them, with their right answers in tests/data/inputs.tsv.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "cycles/load.hpp"
#include "cycles/notation.hpp"
#include "support/program.hpp"

namespace cycles::test {
namespace {

std::string cells_in(std::string_view text, Format format = Format::automatic) {
  LoadOptions options;
  options.format = format;
  const Board board = read_board(text, "x", options).position.board();
  std::set<std::string> cells;
  for (const Cell& cell : board.cells()) {
    std::set<std::string> names;
    for (const VertexId vertex : cell) names.insert(board.vertices()[vertex].name);
    cells.insert(fmt::format("{}", fmt::join(names, "")));
  }
  return fmt::format("{}", fmt::join(cells, " "));
}

TEST(Inputs, GiveTheirBoardsOrSayWhatWould) {
  for (const TableRow& row : read_table("inputs.tsv")) {
    SCOPED_TRACE(row.at("file"));
    std::string command =
        fmt::format("solve '{}' --json", (data_folder() / "inputs" / row.at("file")).string());
    if (row.at("refusal") != "-") {
      const Outcome refused = run_cycles(command);
      EXPECT_EQ(refused.code, 2);
      EXPECT_THAT(refused.err, HasSubstr(row.at("refusal")));
      if (row.at("flags") == "-") continue;  // The refusal says how to save the file again.
      command += " " + row.at("flags");
    }
    const Outcome outcome = run_cycles(command);
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(std::to_string(std::ranges::count(outcome.out, '\n')), row.at("boards"));
    const auto first = nlohmann::json::parse(outcome.out.substr(0, outcome.out.find('\n')));
    EXPECT_EQ(first["edges"].dump(), row.at("edges"));
    EXPECT_EQ(std::to_string(first["cells"].size()), row.at("cells"));
    EXPECT_EQ(first["winner"], row.at("winner"));
  }
}

TEST(Inputs, SayWhatWasRead) {
  EXPECT_THAT(run_cycles("solve -", "a b\nb c\nc a\n").out,
              HasSubstr("edge-list; cells from the embedding with the longest outer face"));
  EXPECT_THAT(run_cycles("solve -", "cell a b c\n").out, HasSubstr("board; cells as listed"));
  EXPECT_THAT(run_cycles("solve k4").out, ::testing::Not(HasSubstr("Read as")));
}

TEST(Inputs, GoByTheirEndingWhereTheTextCouldBeEither) {
  const TempFolder folder;
  const std::string text = "1 2\n2 3\n3 1\n#\n1 3\n";
  EXPECT_EQ(position_of(folder.write("a.TGF", text)).board().edges().size(), 1);
  EXPECT_THAT(error_of([&] { position_of(folder.write("a.mtx", "2 1\n3 1\n")); }),
              HasSubstr("Matrix Market"));
  const std::string packed = folder.path() / "a.tgf.gz";
  ASSERT_EQ(run_shell(fmt::format("(head -c 6 | gzip; printf '{}' | gzip) > '{}'", text.substr(6),
                                  packed),
                      text)
                .code,
            0);
  EXPECT_EQ(position_of(packed).board().edges().size(), 1);
}

TEST(Faces, AreTheCellsUnlessTheOuterOneIsAmongThem) {
  EXPECT_EQ(cells_in("a b c\na c d\n", Format::faces), "abc acd");
  EXPECT_EQ(cells_in("a b c\na c d\na d c b\n", Format::faces), "abc acd");
  EXPECT_EQ(cells_in("a b c\na d c\na b c d\n", Format::faces), "abc acd");
  EXPECT_EQ(cells_in("[['a', 'b', 'c'], ['a', 'b', 'c', 'd']]", Format::faces), "abc abcd");
}

TEST(AnOrderOfNeighbours, IsInDoubtOnlyIfTheGameDependsOnIt) {
  // The chords a-c and a-d are drawn on different sides of the hexagon.
  const std::string_view text = "a: b c f d\nb: c a\nc: d a b\nd: e c a\ne: f d\nf: a e\n";
  EXPECT_THAT(error_of([&] { cells_in(text); }), HasSubstr("`format = embedding`"));
  EXPECT_EQ(cells_in(text, Format::adjacency_list), "abc acd adef");
  EXPECT_EQ(cells_in(text, Format::embedding), "abc abcd adef");
  EXPECT_EQ(cells_in("a: b c d f\nb: c a\nc: d a b\nd: e a c\ne: f d\nf: a e\n"), "abc acd adef");
}

TEST(ABentEdge, DecidesTheFaces) {
  // A square whose diagonal a-c goes round b.
  const std::string nodes =
      R"(a [pos="0,0"] b [pos="1,0"] c [pos="1,1"] d [pos="0,1"] a -- b -- c -- d -- a )";
  EXPECT_EQ(cells_in("graph {" + nodes + "a -- c }"), "abc acd");
  EXPECT_EQ(cells_in("graph {" + nodes + R"(a -- c [pos="0,0 2,-2 3,-1 1,1"] })"), "abc abcd");
  EXPECT_THAT(
      error_of([&] { cells_in("graph {" + nodes + R"(a -- c [pos="0,0 0.5,-1 0.5,0 1,1"] })"); }),
      HasSubstr("cross or touch"));
  std::string gml = "graph [";
  for (const char* node : {"a x 0 y 0", "b x 1 y 0", "c x 1 y 1", "d x 0 y 1"})
    gml += fmt::format(" node [ id {} graphics [ {} ] ]", node[0], node + 1);
  for (const char* edge : {"ab", "bc", "cd", "da"})
    gml += fmt::format(" edge [ source {} target {} ]", edge[0], edge[1]);
  EXPECT_EQ(
      cells_in(gml + " edge [ source a target c graphics [ Line [ point [ x 2 y -1 ] ] ] ] ]"),
      "abc abcd");
}

TEST(Names, MayBeTypedInEitherNormalForm) {
  const Position position = parse("cell e\u0301 b c\n");
  EXPECT_EQ(parse_move(position.board(), "\u00e9>b"), (Move{0, 1}));
}

TEST(Names, AreRefusedIfTheyDifferAsASlipWould) {
  for (const char* slip : {"Elm", "elm.", "\uff45lm"}) {
    const std::string text = fmt::format("cell elm fir oak\nedge {} ash\n", slip);
    EXPECT_THAT(error_of([&] { read_board(text, "x"); }),
                HasSubstr("`format = board` if they are two"));
    LoadOptions options;
    options.format = Format::board;
    EXPECT_THAT(read_board(text, "x", options).notes,
                ElementsAre(HasSubstr("are taken for two vertices")));
  }
  EXPECT_THAT(read_board("cell a b A B\n", "x").notes, IsEmpty());
}

TEST(Nauty, WritesIncrementalAndDirectedCodesThatWeRead) {
  const std::string graphs =
      run_shell(fmt::format("{} -cq 6 | {} -q", nauty_tool("geng"), nauty_tool("planarg"))).out;
  for (const std::string& filter : {nauty_tool("copyg") + " -qi", nauty_tool("copyg") + " -qzh"}) {
    EXPECT_EQ(run_cycles("convert - --to graph6", run_shell(filter, graphs).out).out, graphs)
        << filter;
  }
  const std::string twice = run_shell(nauty_tool("copyg") + " -qi", "DxC\nDxC\n").out;
  EXPECT_EQ(run_cycles("convert - --to graph6", twice).out, "DxC\nDxC\n") << twice;
}

}  // namespace
}  // namespace cycles::test
