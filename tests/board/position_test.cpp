#include "support/support.hpp"

namespace cycles::test {
namespace {

std::string move_error(const std::string& board, const char* moves) {
  return error_of([&] { position_of(board, moves); });
}

TEST(Position, PlaysTheExampleGamesOfLin) {
  const Position stuck = position_of("square-with-diagonal", "ad bc ac");
  EXPECT_TRUE(stuck.finished());
  EXPECT_FALSE(stuck.cell_completed());
  EXPECT_TRUE(position_of("square-with-diagonal", "ad ab ca").can_complete_cell());
  EXPECT_TRUE(position_of("square-with-diagonal", "ad ab ca bc").cell_completed());
  EXPECT_TRUE(position_of("two-story-house", "ga gb fg cb ef dc cf").finished());
}

TEST(Position, SaysWhyAMoveIsIllegal) {
  EXPECT_EQ(move_error("cycle:4", "c1>c2 c3>c2"), "move 2 (c3>c2): c3>c2 would make c2 a sink");
  EXPECT_EQ(move_error("cycle:4", "c2>c1 c2>c3"), "move 2 (c2>c3): c2>c3 would make c2 a source");
  EXPECT_THAT(move_error("line:2", "v0>v1"), HasSubstr("v0 a source"));
  EXPECT_THAT(move_error("line:2", "v1>v0"), HasSubstr("v0 a sink"));
  EXPECT_THAT(move_error("cycle:4", "c1>c2 c2>c1"), HasSubstr("already marked"));
  EXPECT_THAT(move_error("cycle:4", "c1>c3"), HasSubstr("no edge joins c1 and c3"));
  EXPECT_THAT(move_error("cycle:4", "c1>x"), HasSubstr("no vertex x"));
  EXPECT_THAT(move_error("square-with-diagonal", "ad ab ca bc dc"), HasSubstr("game is over"));
}

TEST(Position, IsUnchangedByAnIllegalMove) {
  Position position = position_of("cycle:4", "c1>c2");
  const std::vector<Move> before = position.legal_moves();
  EXPECT_THROW(position.play({2, 1}), InputError);
  EXPECT_EQ(position.legal_moves(), before);
  EXPECT_EQ(position.to_move(), Player::second);
}

TEST(Position, RogueEdgesAreDeletedOnceAndNotRepeatedly) {
  EXPECT_EQ(parse("path a b c d e").markable_edges(), 2);
  EXPECT_EQ(parse("path a b c d e\nfree a").markable_edges(), 3);
  EXPECT_EQ(parse("edge a b").markable_edges(), 0);
}

TEST(Board, CountsTheSymmetriesThatKeepCellsAndFreeVertices) {
  EXPECT_EQ(count_symmetries(position_of("grid:3x3").board()), "8");
  EXPECT_EQ(count_symmetries(position_of("k4").board()), "6");
  EXPECT_EQ(count_symmetries(position_of("open-butterfly").board()), "8");
  EXPECT_EQ(count_symmetries(position_of("closed-butterfly").board()), "4");
  EXPECT_EQ(count_symmetries(parse("cell a b c\nfree a").board()), "2");
  EXPECT_EQ(
      count_symmetries(position_of("spokes:0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0").board()),
      "51090942171709440000");
}

}  // namespace
}  // namespace cycles::test
