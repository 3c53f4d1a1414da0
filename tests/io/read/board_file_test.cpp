#include "cycles/load.hpp"
#include "cycles/notation.hpp"
#include "cycles/report.hpp"
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

TEST(BoardFile, ReadsEveryKindOfLine) {
  const Loaded loaded = read_board(
      "# A comment\nname Lin's \"house  # not the title\nfree tip\ncell a b g  # the roof\n"
      "edge a b\npath g \"the chimney\" tip\nvertex a -0.5 +2e0\narrow b a\narrow b a\n",
      "test.board");
  const Board& board = loaded.position.board();
  EXPECT_EQ(board.name(), "Lin's \"house");
  EXPECT_EQ(board.edges().size(), 5);
  EXPECT_EQ(format_cell(board, board.cells().at(0)), "a b g");
  EXPECT_TRUE(board.vertices()[board.find_vertex("tip").value()].free);
  EXPECT_TRUE(board.find_vertex("the chimney").has_value());
  EXPECT_EQ(board.vertices()[0].point, (Point{-0.5, 2}));
  EXPECT_EQ(moves_text(board, loaded.position.played()), "b>a");
  EXPECT_THAT(loaded.notes, IsEmpty());
}

TEST(BoardFile, TakesTextAsEditorsSaveIt) {
  for (const char* text : {"cell a b c\r\nedge c d\r\n", "cell a b c\redge c d",
                           "\xef\xbb\xbf"
                           "cell a b c\nedge c d",
                           "\n  CELL\ta  b\tc \n\nEdge c\u00a0d\n"}) {
    const Position position = parse(text);
    EXPECT_EQ(position.board().vertices().size(), 4) << text;
    EXPECT_EQ(position.markable_edges(), 3) << text;
  }
}

TEST(BoardFile, AnErrorNamesItsLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"cell a b c\ncel a c d", ":2: unknown keyword \"cel\"; did you mean cell?"},
      {"\r\n\r\nedge a a", ":3: the edge from a to itself is a loop"},
      {"cell a b", ":1: a cell is a cycle of at least 3 vertices"},
      {"cell a b c b d", ":1: the cell is no simple cycle: b comes twice"},
      {"cell a b c a", "a cell closes by itself"},
      {"cell a b c\ncell c b a", ":2: the cell c b a is listed twice"},
      {"cell a b c\ncells none", ":2: the file has both"},
      {"cells none\ncell a b c", ":2: the file has both"},
      {"cell a, b, c", ":1: names are parted by spaces alone"},
      {"edge a b c", ":1: this line takes the form: edge U V"},
      {"edge a b\nvertex a 1 nan", ":2: the coordinate \"nan\" is not a number"},
      {"edge a b\nvertex a 1 1\nvertex a 1 2", ":3: a already has another position"},
      {"free z\nedge a b", ":1: the board has no vertex z"},
      {"edge a>b c", ":1: a name that holds '>' is written as a JSON string"},
      {"edge \"a b", ":1: the quote in \"a b is never closed"},
      {"edge \"\" b", ":1: a vertex name is empty"},
      {"edge a \xff", ":1: this is not UTF-8"},
      {"cell a b c\narrow a b\narrow b a", ":3: the edge between b and a is already marked"},
      {"arrow a b\narrow c b\ncell a b c", ":2: c>b would make b a sink"},
      {"# nothing", "test.board: there is no edge"}};
  for (const auto& each : cases) {
    const std::string message = error_of([&] { parse(each.first); });
    EXPECT_THAT(message, ::testing::StartsWith("test.board:"));
    EXPECT_THAT(message, HasSubstr(each.second));
  }
}

TEST(BoardFile, NotesWhatMayBeASlip) {
  EXPECT_THAT(read_board("cell a b c\npath a d c", "x").notes,
              ElementsAre(HasSubstr("2 independent cycles but lists 1 cell")));
  EXPECT_THAT(error_of([] { read_board("cell a b c d\narrow a c", "x"); }),
              HasSubstr("x:2: no edge joins a and c"));
  EXPECT_THAT(read_board("cells none\npath a b c a", "x").notes, IsEmpty());
}

TEST(BoardFile, ArrowsMayComeInAnyOrderThatSomePlayHas) {
  const std::string cycle = "arrow a b\narrow b c\narrow c a\n";
  const Position done = parse("cell a b c\ncell a c d\n" + cycle + "arrow c d");
  EXPECT_TRUE(done.cell_completed());
  EXPECT_EQ(format_move(done.board(), done.played().back()), "c>a");
  EXPECT_THAT(
      error_of([&] { parse("cell a b c\ncell d e f\narrow d e\narrow e f\narrow f d\n" + cycle); }),
      HasSubstr("several cells"));
}

TEST(ResultJson, ReadsBackAsTheSamePosition) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Rng rng(seed);
    const Position position = random_case(rng);
    const std::string json = result_json(position, {});
    EXPECT_EQ(result_json(parse(json), {}), json);
  }
}

TEST(ResultJson, AnErrorNamesItsPlace) {
  EXPECT_THAT(error_of([] { parse(R"({"cells":[],"edge_list":[["a","b"],["c"]]})"); }),
              HasSubstr("edge_list[1]: an edge has two ends"));
  EXPECT_THAT(error_of([] { parse(R"({"cells":[]})"); }), HasSubstr("\"edge_list\" is missing"));
  EXPECT_THAT(error_of([] { parse("{\n\"cells\":"); }), HasSubstr("line 2"));
}

}  // namespace
}  // namespace cycles::test
