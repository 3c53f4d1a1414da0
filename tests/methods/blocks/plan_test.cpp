#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cycles/predict.hpp"
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

Options winner_by_blocks() {
  Options options;
  options.method = Method::blocks;
  options.winner_only = true;
  options.threads = 2;
  return options;
}

/// The same game, from a file with other names, and with its lines and their words in any order.
Position rewritten(Rng& rng, const Board& board) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < board.vertices().size(); ++i) names.push_back(fmt::format("v{}", i));
  names = shuffled(rng, names);
  std::vector<std::string> lines;
  for (const auto [u, v] : board.edges()) {
    const bool turn = rng.one_in(2);
    lines.push_back(fmt::format("edge {} {}", names[turn ? v : u], names[turn ? u : v]));
  }
  for (Cell cell : board.cells()) {
    if (rng.one_in(2)) std::ranges::reverse(cell);
    lines.emplace_back("cell");
    for (const VertexId vertex : cell) lines.back() += ' ' + names[vertex];
  }
  return parse(fmt::format("{}", fmt::join(shuffled(rng, lines), "\n")));
}

TEST(TablePlans, DoNotDependOnTheOrderOfAFile) {
  Options options = winner_by_blocks();
  options.digests = true;
  Rng rng(1);
  for (const char* board : {"house:6", "grid:2x4", "strip:10", "theta:5,6,7", "lollipop:9,8"}) {
    const Position position = position_of(board);
    const RunReport expected = solve(position, options).runs.at(0);
    for (int i = 0; i < 3; ++i) {
      EXPECT_EQ(solve(rewritten(rng, position.board()), options).runs.at(0).digests,
                expected.digests)
          << board;
    }
  }
}

TEST(TablePlans, PredictTheMemoryWithinAFactorOfTwo) {
  std::vector<Position> positions;
  for (const char* board :
       {"house:7", "fan:13", "strip:12", "grid:2x4", "wheel:12", "theta:8,9,10"}) {
    positions.push_back(position_of(board));
  }
  for (unsigned seed = 0; seed < 4; ++seed) {
    Rng rng(seed);
    positions.emplace_back(random_board(rng, 28));
  }
  for (const Position& position : positions) {
    const double ratio = forecast(position, winner_by_blocks()).winner->bytes /
                         static_cast<double>(solve(position, winner_by_blocks()).peak_bytes);
    EXPECT_THAT(ratio, ::testing::AllOf(::testing::Gt(0.5), ::testing::Lt(2)))
        << position.board().name();
  }
}

TEST(TablePlans, FindTheCutsThatBringLargeBoardsWithinReach) {
  for (const auto& [board, gigabytes] :
       {std::pair{"fan:18", 7}, {"house:10", 11}, {"prism:9", 3}}) {
    EXPECT_LT(forecast(position_of(board), winner_by_blocks()).winner->bytes, gigabytes * 1e9)
        << board;
  }
}

TEST(TablePlans, UseAReflectionThatKeepsTheHalves) {
  EXPECT_EQ(forecast(position_of("house:8"), winner_by_blocks()).winner->symmetries, 4);
  EXPECT_EQ(forecast(position_of("strip:13"), winner_by_blocks()).winner->symmetries, 2);
}

}  // namespace
}  // namespace cycles::test
