// The program under kills, signals, damage and a failing disk.
#include <fmt/format.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "runtime/stopwatch.hpp"
#include "support/program.hpp"
#include "support/random_boards.hpp"

namespace cycles::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

const std::array<std::string, 2> kSolves{
    "solve grid:2x3 --method blocks --inner-edges 6 --bands 3 --batch 256 --winner --digest --json",
    "solve prism:5 --method parts --rules no-death --digest --json"};

/// All that must not depend on how a solve went.
Json essence(const Outcome& outcome) {
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  const Json result = Json::parse(outcome.out);
  Json kept{result["winner"], result["nimber"], result["winning_moves"]};
  for (const Json& run : result["runs"]) kept.push_back(run.at("levels"));
  return kept;
}

std::string in(const fs::path& workdir, const std::string& solve) {
  return fmt::format("{} --workdir '{}'", solve, workdir.string());
}

std::map<fs::path, std::string> files_in(const fs::path& folder) {
  std::map<fs::path, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.file_size() > 0)
      files[entry.path()] = read_file(entry.path());
  }
  return files;
}

class Crash : public ::testing::TestWithParam<std::string> {
 protected:
  [[nodiscard]] fs::path workdir() const { return folder_.path() / "work"; }
  [[nodiscard]] std::string command() const { return in(workdir(), GetParam()); }

  /// Leaves a workdir that is this many steps on.
  void take_steps(int steps) {
    for (int i = 0; i < steps; ++i) ASSERT_EQ(run_cycles(command() + " --time-limit 0").code, 75);
  }

  const Json expected = essence(run_cycles(GetParam()));

 private:
  TempFolder folder_;
};
INSTANTIATE_TEST_SUITE_P(, Crash, ::testing::ValuesIn(kSolves),
                         [](const auto& test) { return test.index == 0 ? "blocks" : "parts"; });

TEST_P(Crash, FiftyKillsLeaveTheDigestOfAnUnbrokenRun) {
  const detail::Stopwatch watch;
  EXPECT_EQ(essence(run_cycles(command() + " --save-every 0")), expected);
  const auto span = static_cast<std::size_t>(1e6 * watch.seconds() / 2);
  fs::remove_all(workdir());
  Rng rng(50);
  int resumed = 0;
  for (int kills = 0; kills < 50;) {
    // The memory has a say in the plan, so it varies only once there is one.
    const bool planned = fs::exists(workdir() / "run-no-death-1" / "state");
    Running solve(fmt::format(
        "{} --save-every 0 --threads {} --backend {} {} --memory {}", command(), 1 + rng.below(3),
        rng.one_in(4) ? "thrust-host" : "cpu",
        rng.one_in(2) && command().find("parts") != std::string::npos ? "--key-bits 128" : "",
        planned && rng.one_in(2) ? "5M" : "1G"));
    std::this_thread::sleep_for(std::chrono::microseconds(rng.below(span)));
    solve.signal(SIGKILL);
    const Outcome outcome = solve.finish();
    resumed += outcome.err.find("going on") != std::string::npos ? 1 : 0;
    if (outcome.code == -1) {
      ++kills;
    } else {
      ASSERT_EQ(essence(outcome), expected);
      fs::remove_all(workdir());
    }
  }
  EXPECT_EQ(essence(run_cycles(command())), expected);
  EXPECT_GT(resumed, 0);
}

TEST_P(Crash, ACutFileAFlippedBitAndALostFileAreComputedAgain) {
  Rng rng(4);
  int noticed = 0;
  const fs::path copy = workdir().string() + "-copy";
  for (int stage = 0; stage < 3; ++stage) {
    take_steps(9);
    for (const auto& [path, bytes] : files_in(workdir())) {
      const unsigned harm = rng.below(3);
      SCOPED_TRACE(fmt::format("stage {}, {}, harm {}", stage, path.string(), harm));
      fs::remove_all(copy);
      fs::copy(workdir(), copy, fs::copy_options::recursive);
      const fs::path victim = copy / fs::relative(path, workdir());
      std::string harmed = bytes;
      // The start of a record is its format's version, and a higher one is refused, not mended.
      const std::size_t at =
          harmed.size() - 1 -
          rng.below(harmed.size() - std::min<std::size_t>(harmed.size() - 1, 20));
      harmed[at] ^= 4;
      std::ofstream(victim, std::ios::binary) << (harm == 0 ? harmed : bytes.substr(0, at));
      if (harm == 2) fs::remove(victim);
      const Outcome outcome = run_cycles(in(copy, GetParam()));
      EXPECT_EQ(essence(outcome), expected);
      noticed += outcome.err.find("computed again") != std::string::npos ? 1 : 0;
      if (noticed > 5 * (stage + 1)) break;
    }
  }
  EXPECT_GE(noticed, 6);
}

TEST_P(Crash, AFailedWriteLosesNoSavedWork) {
  take_steps(4);
  for (const int blocks : {1, 4, 12}) {
    const Outcome failed = run_shell(
        fmt::format("ulimit -f {}; '{}' {} --save-every 0", blocks, program_path(), command()));
    EXPECT_EQ(failed.code, 1);
    EXPECT_THAT(failed.err, HasSubstr("File too large"));
  }
  const Outcome outcome = run_cycles(command());
  EXPECT_THAT(outcome.err, HasSubstr("going on"));
  EXPECT_EQ(essence(outcome), expected);
}

TEST(Signals, SaveAndExitWith75AndOnlyALiveProcessHoldsTheLock) {
  const TempFolder folder;
  const std::string command =
      in(folder.path(), "solve fan:14 --method parts --rules no-death --log-json --force");
  for (const int number : {SIGTERM, SIGKILL, SIGINT, SIGUSR1}) {
    Running solve(command);
    ASSERT_TRUE(solve.wait_for("\"progress\""));
    const Outcome second = run_cycles(command);
    EXPECT_EQ(second.code, 3);
    EXPECT_THAT(second.err, HasSubstr("in use"));
    solve.signal(number);
    const Outcome outcome = solve.finish();
    EXPECT_EQ(outcome.code, number == SIGKILL ? -1 : 75);
    std::istringstream log(outcome.err);
    Json last;
    for (std::string line; std::getline(log, line);) last = Json::parse(line);
    EXPECT_EQ(last["event"], number == SIGKILL ? "progress" : "stopped");
  }
}

TEST(AnotherWorkdir, IsRefusedAndLeftAsItIs) {
  const TempFolder folder;
  ASSERT_EQ(run_cycles(in(folder.path(), "solve house:3 --time-limit 0")).code, 75);
  const auto expect_refusal = [&](const std::string& solve, const std::string& message) {
    const auto before = files_in(folder.path());
    const Outcome outcome = run_cycles(in(folder.path(), solve));
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_EQ(files_in(folder.path()), before);
  };
  expect_refusal("solve house:4", "another board");
  expect_refusal("solve house:3 --moves a:b", "another board or position");
  expect_refusal("solve house:3 --rules misere", "under standard rules");
  std::string state = read_file(folder.path() / "run-no-death-1" / "state");
  folder.write("run-no-death-1/state", state.replace(0, 16, "cycles-workdir 2"));
  expect_refusal("solve house:3", "newer cycles");
  EXPECT_THAT(run_cycles("solve k4 --time-limit 1h").err, HasSubstr("need --workdir"));
}

TEST(ADamagedStore, FailsItsCheckAndIsMendedByItsSolve) {
  const TempFolder folder;
  const std::string solve = in(folder.path(), "solve house:3 --keep --method blocks");
  ASSERT_EQ(run_cycles(solve).code, 0);
  fs::resize_file(folder.path() / "run-store" / "000001.pack", 10);
  const Outcome check = run_cycles("verify " + folder.path().string());
  EXPECT_EQ(check.code, 1);
  EXPECT_THAT(check.err, HasSubstr("000001.pack is damaged"));
  EXPECT_THAT(run_cycles(solve).err, HasSubstr("computed again"));
  EXPECT_EQ(run_cycles("verify --full " + folder.path().string()).code, 0);
}

}  // namespace
}  // namespace cycles::test
