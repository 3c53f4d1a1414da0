#include "cycles/load.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

double turn(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool has_crossing(const Board& board) {
  const auto at = [&](VertexId vertex) { return board.vertices()[vertex].point.value(); };
  const auto parts = [&](Edge line, Edge ends) {
    return turn(at(line.u), at(line.v), at(ends.u)) * turn(at(line.u), at(line.v), at(ends.v)) <
           -1e-12;
  };
  for (const Edge a : board.edges()) {
    for (const Edge b : board.edges()) {
      if (parts(a, b) && parts(b, a)) return true;
    }
  }
  return false;
}

TEST(Drawings, OfFamiliesAndBuiltInBoardsHaveNoCrossing) {
  std::vector<std::string> boards{
      "theta:9,2,9,2,1,7,2", "theta:2,9,2,2,9,2", "theta:1,5",    "fan:1",       "lock:3,2,2",
      "lock:7,1,3",          "friendship:1",      "friendship:2", "friendship:9"};
  for (const TableRow& row : read_table("families.tsv")) boards.push_back(row.at("board"));
  for (const std::string_view name : built_in_names()) boards.emplace_back(name);
  for (const std::string& board : boards)
    EXPECT_FALSE(has_crossing(position_of(board).board())) << board;
  EXPECT_TRUE(has_crossing(
      parse("edge a b\nedge c d\nvertex a 0 0\nvertex b 1 1\nvertex c 0 1\nvertex d 1 0").board()));
}

}  // namespace
}  // namespace cycles::test
