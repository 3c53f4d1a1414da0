#include "solve/planner.hpp"
#include "cycles/predict.hpp"
#include "solve/backends.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

TEST(Planner, GivesLongThreadsToTheSkeletonAndManyCellsToBlocks) {
  Options saving;
  saving.workdir = "unused";
  for (const char* board : {"spokes:17,90,95", "spokes:10,15,20", "line:200"}) {
    EXPECT_EQ(forecast(position_of(board), {}).winner->method, Method::skeleton) << board;
    EXPECT_EQ(forecast(position_of(board), saving).winner->method, Method::parts) << board;
  }
  for (const char* board : {"grid:3x3", "house:8", "wheel:10", "theta:15,16,17"}) {
    EXPECT_EQ(forecast(position_of(board), {}).winner->method, Method::blocks) << board;
  }
}

TEST(Planner, PredictsTheStatesOfPartsWithinAFactorOfTwo) {
  for (const char* board :
       {"house:5", "prism:6", "theta:5,6,7", "lollipop:15,12", "spokes:10,15,20"}) {
    Options options;
    options.method = Method::parts;
    options.winner_only = true;
    const double ratio = forecast(position_of(board), options).winner->states /
                         static_cast<double>(solve(position_of(board), options).runs.at(0).states);
    EXPECT_THAT(ratio, ::testing::AllOf(::testing::Gt(0.5), ::testing::Lt(2))) << board;
  }
}

TEST(Planner, TakesAGpuOnlyWhereItWinsBackItsStartAndItsCopies) {
  const auto pays = [](const detail::Cost& cost, unsigned threads) {
    return detail::gpu_would_pay(cost, Method::blocks, threads);
  };
  EXPECT_TRUE(pays({.core_seconds = 5}, 16));
  EXPECT_FALSE(detail::gpu_would_pay({.core_seconds = 100}, Method::parts, 64));
  EXPECT_FALSE(pays({.core_seconds = 0.2}, 16));
  EXPECT_TRUE(pays({.core_seconds = 1}, 2));
  EXPECT_FALSE(pays({.core_seconds = 60, .bus_bytes = 2e11}, 16));
}

// The choice is tested and not its outcome, which on a machine with no GPU is always the CPU.
TEST(Planner, KeepsASmallBoardOffTheGpuAndSendsItALargeOne) {
  const auto would_take_a_gpu = [](const char* board) {
    Options options;
    options.memory = std::uint64_t{64} << 30;
    const detail::Plan plan = detail::make_plan(detail::compile_rules(position_of(board)),
                                                {Rules::no_death, 1}, Method::automatic, options);
    return detail::gpu_would_pay(cost_of(plan), method_of(plan), 16);
  };
  EXPECT_FALSE(would_take_a_gpu("grid:2x3"));
  EXPECT_TRUE(would_take_a_gpu("fan:18"));
}

std::string refusal(const char* board, const Options& options) {
  return error_of<LimitError>([&] { solve(position_of(board), options); });
}

TEST(Planner, RefusesWhatCannotFitAndSaysWhatWould) {
  Options options;
  options.memory = 64 << 20;
  EXPECT_THAT(refusal("grid:6x6", options), HasSubstr("a smaller board"));
  EXPECT_THAT(refusal("grid:3x4", options), ::testing::ContainsRegex("`memory = [0-9]+G`"));
  options.method = Method::parts;
  EXPECT_THAT(refusal("house:7", options), HasSubstr("`method = auto`"));
  options.rules = Rules::misere;
  EXPECT_THAT(refusal("spokes:20,25,30", options), HasSubstr("`rules = no-death`"));
}

TEST(Planner, WithForceARunStartsAndStillKeepsToTheBudget) {
  Options options;
  options.memory = 3 << 20;
  options.method = Method::parts;
  EXPECT_THAT(refusal("prism:7", options), HasSubstr("`force`"));
  options.force = true;
  EXPECT_THAT(refusal("prism:7", options), HasSubstr("at least"));
}

}  // namespace
}  // namespace cycles::test
