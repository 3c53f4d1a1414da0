// What depends on the version of Graphviz's parser. scripts/graphviz-check runs it with a second
// one.
#include <fmt/format.h>

#include "cycles/load.hpp"
#include "io/read/kites.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

Board board_in(const std::string& text) {
  LoadOptions options;
  options.format = Format::dot;
  return read_board(text, "x", options).position.board();
}

TEST(Dot, IsReadInEveryStyle) {
  int samples = 0;
  for (const std::string& text : kites()) {
    if (!text.ends_with("}") || text.find("graph {") == std::string::npos) continue;
    ++samples;
    EXPECT_EQ(board_in(text).edges().size(), 5) << text;
    EXPECT_EQ(board_in(text).cells().size(), 1) << text;
  }
  EXPECT_GE(samples, 3);
}

TEST(Dot, LosesNothingAfterABrace) {
  EXPECT_EQ(board_in("graph{{a--b}b--c subgraph s{c--d}d--a}").edges().size(), 4);
  EXPECT_EQ(board_in("graph { a -- b [label=\"}\"] /* } */ b -- c }").edges().size(), 2);
  for (const char* gap : {"", " ", "\n"}) {
    EXPECT_THAT(error_of([&] { board_in(fmt::format("graph{{a--b}}{}graph{{c--d}}", gap)); }),
                HasSubstr("only one graph"));
    EXPECT_THAT(error_of([&] { board_in(fmt::format("graph{{a--b}}{}b--c}}", gap)); }),
                HasSubstr("bad DOT"));
  }
}

TEST(Dot, ThatIsBrokenLeavesNoTraceOnTheNextText) {
  for (const char* broken : {"/* open", "graph { ! \"open", "graph { ! <<<b>open"}) {
    EXPECT_NE(error_of([&] { board_in(broken); }), "no error");
    EXPECT_EQ(board_in("graph { a -- b -- c -- a }").edges().size(), 3) << broken;
  }
  EXPECT_THAT(error_of([] { board_in("graph {\n a -- b\n b -- ;\n}"); }),
              HasSubstr("x:3: bad DOT"));
}

TEST(Dot, MayHaveAThirdCoordinate) {
  const Board board = board_in(R"(graph { a [pos="0,0,0"] b [pos="1,2,0!"] a -- b })");
  EXPECT_EQ(board.vertices()[1].point, (Point{1, 2}));
}

TEST(Dot, IsRefusedBeforeItsEdgesAreAllMade) {
  std::string left;
  std::string right;
  for (int i = 0; i < 30'000; ++i) {
    left += fmt::format("a{} ", i);
    right += fmt::format("b{} ", i);
  }
  for (const std::string& text : {fmt::format("graph {{ {{{}}} -- {{{}}} }}", left, right),
                                  "graph " + std::string(5000, '{')}) {
    EXPECT_THAT(error_of<LimitError>([&] { board_in(text); }), HasSubstr("at most"));
    EXPECT_EQ(board_in("graph { a -- b }").edges().size(), 1);
  }
}

}  // namespace
}  // namespace cycles::test
