#include "solve/planner.hpp"

#include <fmt/format.h>

#include <regex>

#include "cycles/notation.hpp"
#include "cycles/predict.hpp"
#include "solve/backends.hpp"
#include "support/program.hpp"
#include "support/support.hpp"
#include "support/thread_ranks.hpp"

namespace cycles::test {
namespace {

TEST(Planner, GivesLongThreadsToTheSkeletonAndManyCellsToBlocks) {
  Options saving;
  saving.workdir = "unused";
  for (const char* board : {"spokes:17,90,95", "spokes:10,15,20", "line:200"}) {
    EXPECT_EQ(forecast(position_of(board), {}).winner->method, Method::skeleton) << board;
    EXPECT_EQ(forecast(position_of(board), saving).winner->method, Method::skeleton) << board;
  }
  for (const char* board : {"grid:3x3", "house:8", "wheel:10", "theta:15,16,17"}) {
    EXPECT_EQ(forecast(position_of(board), {}).winner->method, Method::blocks) << board;
  }
}

TEST(Planner, PredictsOnlyTheRunsThatAThreatLeaves) {
  // The triangle h r8 r9 lacks one arrow. Its other direction would make r9 a sink.
  const Position unstoppable = position_of("fan:8", "h:r8 r8:r9");
  EXPECT_FALSE(forecast(unstoppable, {}).winner);
  EXPECT_EQ(forecast(unstoppable, {}).obstacle, "");
  EXPECT_TRUE(forecast(unstoppable, {}).nimber);

  Options options;
  options.method = Method::blocks;
  options.rules = Rules::no_death;
  const Forecast threat = forecast(position_of("fan:12", "h:r4 r4:r5"), options);
  const Forecast parried = forecast(position_of("fan:12", "h:r4 r4:r5 h:r5"), options);
  EXPECT_EQ(threat.winner.value().states, parried.winner.value().states);
  EXPECT_FALSE(threat.nimber);
}

TEST(Planner, IsNotMisledByAFewSamplesThatMissEveryLargePart) {
  for (const char* moves :
       {"h:r8 h:r11 r7:r6 h:r5", "r8:r9 h:r5 r12:r13 h:r10", "r5:r4 r11:r10 r10:h r3:h r8:r7"}) {
    const Position position = play_moves(position_of("fan:14"), moves);
    EXPECT_EQ(forecast(position, {}).winner->method, Method::blocks) << moves;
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

bool would_take_a_gpu(const char* board, Method method, unsigned threads) {
  Options options;
  options.method = method;
  options.threads = threads;
  options.memory = std::uint64_t{64} << 30;
  const Position position = position_of(board);
  detail::Request request = detail::request_for(position, {Rules::no_death, 1}, options);
  request.machine.gpu_start_seconds = 0.35;
  return detail::gpu_would_pay(detail::choose_plan(request)->cost, request.machine);
}

// The choice is tested and not its outcome, which on a machine with no GPU is always the CPU.
TEST(Planner, TakesAGpuOnlyWhereItWinsBackItsStartAndItsCopies) {
  EXPECT_FALSE(would_take_a_gpu("grid:2x3", Method::automatic, 16));
  EXPECT_TRUE(would_take_a_gpu("fan:18", Method::automatic, 16));
  EXPECT_TRUE(would_take_a_gpu("fan:17", Method::automatic, 2));
  EXPECT_FALSE(would_take_a_gpu("grid:3x3", Method::parts, 4096));
  EXPECT_FALSE(detail::gpu_would_pay(
      {.core_seconds = 60, .bus_bytes = 2e11, .cores_in_a_card = 120}, {.threads = 16}));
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

TEST(Planner, RunsAMethodThatCannotSaveUnderAWorkdirAndKeepsItsAnswer) {
  const TempFolder folder;
  const Position position = position_of("spokes:30,40,51");
  Options options;
  options.workdir = folder.path();
  for (const bool is_recalled : {false, true}) {
    const Result result = solve(position, options);
    EXPECT_EQ(result.method, Method::skeleton);
    EXPECT_EQ(result.runs.at(0).recalled, is_recalled);
    EXPECT_EQ(result.winning_moves, solve(position, {}).winning_moves);
  }
  EXPECT_EQ(solve_on_ranks(position, {}, 2).winning_moves, solve(position, {}).winning_moves);
}

TEST(Planner, PrefersAMethodThatSavesIfTheTimeLimitIsTooShortForTheOther) {
  Options options;
  options.workdir = "unused";
  options.threads = 1;
  options.memory = std::uint64_t{1} << 40;
  const Position position = position_of("spokes:10,15,20");
  detail::Request request = detail::request_for(position, {Rules::no_death, 1}, options);
  EXPECT_FALSE(detail::choose_plan(request)->uses_storage);
  request.machine.seconds_to_a_stop = 0;
  EXPECT_TRUE(detail::choose_plan(request)->uses_storage);
}

TEST(Planner, RefusesForTheSmallestPlanOfAnyMethod) {
  Options options;
  options.winner_only = true;
  options.memory = std::uint64_t{3} << 30;
  EXPECT_THAT(refusal("fan:19", options),
              ::testing::ContainsRegex("about 1[0-9].[0-9] GiB of memory"));
  options.memory = std::uint64_t{1} << 30;
  options.workdir = "unused";
  EXPECT_EQ(forecast(position_of("fan:19"), options, 2).winner->method, Method::blocks);
}

TEST(Planner, RisksAPlanJustOverTheBudgetThatIsFarQuicker) {
  const TempFolder folder;
  Options options;
  options.winner_only = true;
  options.threads = 2;
  options.memory = 6 << 20;
  options.workdir = (folder.path() / "w").string();
  EXPECT_EQ(forecast(position_of("fan:13"), options).winner->method, Method::blocks);
}

/// The solve takes 11.8 GiB. The move leaves vertices and cells with one pattern each.
TEST(Planner, PredictsALargePositionWithinAFactorOfTwo) {
  Options options;
  options.winner_only = true;
  options.threads = 2;
  options.memory = std::uint64_t{20} << 30;
  const double bytes = forecast(position_of("house:11", "g:t"), options).winner->bytes;
  EXPECT_NEAR(std::log2(bytes / (11.8 * 0x1p30)), 0, 1);
}

/// Follows each piece of advice that is a flag with a value.
TEST(Planner, GivesAdviceThatWorks) {
  for (const char* command :
       {"solve fan:15 --winner --memory 20M", "solve house:6 --winner --method parts --memory 4M",
        "solve spokes:60,70,80 --memory 1M", "positions house:4 --level 9 --memory 100K -o p"}) {
    const TempFolder folder;
    const auto run = [&](const std::string& words) {
      return run_shell(
          fmt::format("cd '{}' && {} {}", folder.path().string(), program_path(), words));
    };
    const Outcome refused = run(command);
    ASSERT_EQ(refused.code, 3) << command;
    const std::regex advice(
        "(--method auto)|(--workdir) with [^ ]+ [^ ]+ of disk(?: and (--memory \\w+))?|(--memory "
        "\\w+)");
    int followed = 0;
    for (std::sregex_iterator each(refused.err.begin(), refused.err.end(), advice), end;
         each != end; ++each, ++followed) {
      const std::string flags = each->format((*each)[2].matched ? "--workdir w $3" : "$&");
      std::string rest = command;
      for (const std::string flag : {"--method", "--memory"}) {
        if (flags.find(flag) != std::string::npos)
          rest = std::regex_replace(rest, std::regex(fmt::format("{} [^ ]+", flag)), "");
      }
      const Outcome outcome = run(fmt::format("{} {}", rest, flags));
      EXPECT_EQ(outcome.code, 0) << command << " advised " << each->str() << ": " << outcome.err;
    }
    EXPECT_GT(followed, 0) << refused.err;
  }
}

TEST(Planner, AsksNoDiskOfATableThatWillWriteNothing) {
  const TempFolder folder;
  const std::string command = "solve fan:15 --winner --workdir " + (folder.path() / "w").string();
  EXPECT_EQ(run_on_failing_disk("FREE_DISK=1000000", command + " --memory 30M").code, 3);
  EXPECT_EQ(run_on_failing_disk("FREE_DISK=1000000", command).code, 0);
}

}  // namespace
}  // namespace cycles::test
