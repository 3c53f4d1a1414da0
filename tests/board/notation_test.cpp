#include "cycles/notation.hpp"

#include "cycles/units.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

TEST(Notation, MovesMayBeWrittenThreeWays) {
  for (const char* moves : {"a>b c>d", "a:b,c:d", "ab, cd", R"("a">"b"   cd)"}) {
    const Position position = position_of("two-story-house", moves);
    EXPECT_EQ(moves_text(position.board(), position.played()), "a>b c>d") << moves;
  }
}

TEST(Notation, JoinedNamesMustFitOneEdge) {
  const Position position = parse("path 1 12 x 11 2 y");
  EXPECT_THAT(error_of([&] { parse_move(position.board(), "112"); }),
              HasSubstr("it could be 1>12 or 11>2"));
  EXPECT_THAT(error_of([&] { parse_move(position.board(), "x"); }), HasSubstr("names no edge"));
}

TEST(Notation, NoMoveIsDroppedAsAComment) {
  EXPECT_THAT(error_of([] { position_of("two-story-house", "ab #cd"); }), HasSubstr("move 2"));
}

TEST(Notation, AnyNameSurvivesBeingWrittenAndRead) {
  for (const char* name :
       {"a b", "a>b", "x:y", "#1", "say \"hi\"", "it's", "\x1b[31m", "β", "1,2", "a\\"}) {
    Board board;
    const Move move{board.add_vertex(name), board.add_vertex("z")};
    board.add_edge(move.from, move.to);
    board.set_free(move.from);
    board.set_free(move.to);
    const std::string text = format_move(board, move);
    EXPECT_EQ(text.find('\x1b'), std::string::npos);
    EXPECT_THAT(play_moves(Position(board), text).played(), ElementsAre(move)) << text;
  }
}

TEST(Units, ReadSizes) {
  EXPECT_EQ(parse_bytes("8G"), std::uint64_t{8} << 30);
  EXPECT_EQ(parse_bytes("1.5 MiB"), 3 << 19);
  EXPECT_EQ(parse_bytes("100mb"), 100 << 20);
  EXPECT_EQ(parse_bytes("4096"), 4096);
  for (const char* bad : {"", "G", "-1G", "0", "8X", "nan", "1e30T"}) {
    EXPECT_THROW(parse_bytes(bad), InputError) << bad;
  }
}

TEST(Units, WriteAboutThreeDigits) {
  EXPECT_EQ(format_bytes(1536.0), "1.50 KiB");
  EXPECT_EQ(format_count(12'345'678), "12.3 million");
  EXPECT_EQ(format_seconds(0.0042), "4.20 ms");
  EXPECT_EQ(format_seconds(7200), "2 h");
}

}  // namespace
}  // namespace cycles::test
