// How many runs and planes a nimber takes.
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

Options by_blocks(Rules rules = Rules::standard) {
  Options options;
  options.rules = rules;
  options.method = Method::blocks;
  return options;
}

std::vector<unsigned> planes_of(const std::vector<RunReport>& runs) {
  std::vector<unsigned> planes;
  planes.reserve(runs.size());
  for (const RunReport& run : runs) planes.push_back(run.planes);
  return planes;
}

TEST(Nimber, IsOneWithNoFurtherRunIfEveryMoveWins) {
  const Result result = solve(position_of("house:4"), by_blocks());
  EXPECT_EQ(result.nimber, 1);
  EXPECT_THAT(planes_of(result.runs), ElementsAre(1));
}

TEST(Nimber, TakesOneMorePlaneAtATimeAndGluesOnce) {
  const Result result = solve(position_of("fan:11"), by_blocks());
  EXPECT_EQ(result.nimber, 4);
  ASSERT_THAT(planes_of(result.runs), ElementsAre(1, 2, 3, 4, 5));
  EXPECT_GT(result.runs[1].layout_seconds, 0);
  for (const RunReport& run : std::span(result.runs).subspan(2)) EXPECT_EQ(run.layout_seconds, 0);
}

TEST(Nimber, IsKnownAPlaneEarlyIfAllTheChildrenAre) {
  const Result result = solve(position_of("strip:5"), by_blocks());
  EXPECT_EQ(result.nimber, 2);
  EXPECT_THAT(planes_of(result.runs), ElementsAre(1, 2));
}

TEST(Nimber, ComesAfterTheWinnerIsTold) {
  Solution solution(by_blocks());
  std::vector<Move> told;
  const Result result = solve(position_of("fan:7"), solution, [&](const Result& early) {
    EXPECT_EQ(solution.runs().size(), 1);
    told = early.winning_moves;
  });
  EXPECT_EQ(told.size(), 10);
  EXPECT_EQ(result.runs.size(), 2);
}

TEST(Nimber, SaysWhatTheNoDeathOneCostsIfItIsOutOfReach) {
  Options options;
  options.memory = 100 << 20;
  const Result result = solve(position_of("fan:14"), options);
  EXPECT_EQ(result.nimber, std::nullopt);
  EXPECT_THAT(result.notes, ElementsAre(::testing::ContainsRegex("no-death`, .* about .* MiB")));
}

TEST(Nimber, TakesUpASavedRunWithMorePlanes) {
  const TempFolder folder;
  Options options = by_blocks();
  options.workdir = folder.path();
  const Position position = position_of("fan:11");
  solve(position, options);
  std::filesystem::remove_all(folder.path() / "run-standard-3");
  const Result again = solve(position, options);
  EXPECT_EQ(again.nimber, 4);
  EXPECT_TRUE(std::ranges::all_of(again.runs, &RunReport::recalled));
}

TEST(Nimber, GoesOnFromAWorkdirOfTheSameBoardWithItsLinesInAnotherOrder) {
  const std::string ends = "\nfree y\nfree z";
  const Position first =
      parse("cell h v1 v2\ncell h v2 v3\ncell h v3 v4\nedge v1 x\nedge v1 y\nedge x z" + ends);
  const Position second =
      parse("cell h v3 v4\ncell h v1 v2\ncell h v2 v3\nedge x z\nedge v1 y\nedge v1 x" + ends);
  const TempFolder folder;
  Options options = by_blocks(Rules::no_death);
  options.workdir = folder.path();
  options.time_limit = 0;
  while (!std::filesystem::exists(folder.path() / "run-no-death-2"))
    ASSERT_THROW(solve(first, options), Stopped);
  options.time_limit.reset();
  Solution solution(options);
  solution.nimber(second);
  solution.look_ahead(second);
  Options plain = by_blocks(Rules::no_death);
  plain.method = Method::reference;
  Solution reference(plain);
  for (const Move move : second.legal_moves())
    EXPECT_EQ(solution.nimber(second.after(move)), reference.nimber(second.after(move)));
}

TEST(LookingAhead, GivesEveryChildItsNimberWithNoRunOfItsOwn) {
  unsigned children = 0;
  for (unsigned seed = 0; seed < thinned(90); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Rng rng(seed);
    const Position position = random_case(rng);
    Options options = by_blocks(kAllRules[seed % 3]);
    if (options.rules == Rules::no_death && position.can_complete_cell()) continue;
    Solution solution(options);
    options.method = Method::reference;
    Solution reference(options);
    solution.winning_moves(position);
    solution.look_ahead(position);
    const std::size_t runs = solution.runs().size();
    for (const Move move : position.legal_moves()) {
      EXPECT_EQ(solution.nimber(position.after(move)), reference.nimber(position.after(move)));
      ++children;
    }
    EXPECT_EQ(solution.runs().size(), runs);
  }
  EXPECT_GT(children, thinned(200));
}

}  // namespace
}  // namespace cycles::test
