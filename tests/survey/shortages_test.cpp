// A shortage is a fact about one run. It costs no saved work, and a run with more goes on.
#include <fmt/format.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "runtime/stopwatch.hpp"
#include "support/program.hpp"
#include "support/random_boards.hpp"

namespace cycles::test {
namespace {

namespace fs = std::filesystem;

class AShortage : public InFolder {
 protected:
  [[nodiscard]] fs::path workdir() const { return folder.path() / "w"; }
  [[nodiscard]] fs::path journal() const { return workdir() / "shard-0-of-1.survey"; }
  [[nodiscard]] std::string saved(const std::string& survey) const {
    return fmt::format("{} --workdir '{}'", survey, workdir().string());
  }
  void write_journal(const std::string& text) const { folder.write("w/shard-0-of-1.survey", text); }

  /// One start of the survey, which something cuts short. Returns the exit code.
  int run_badly(const std::string& survey, Rng& rng, double seconds) const {
    switch (rng.below(6)) {
      case 0: return run_cycles(survey + " --memory 100K").code;
      case 1: return run_on_failing_disk("FREE_DISK=1000", survey + " --memory 2M").code;
      case 2:
        return run_shell(
                   fmt::format("ulimit -f {}; '{}' {}", 1 + rng.below(30), program_path(), survey))
            .code;
      case 3:
        return run_cycles(survey + (survey[0] == 't' ? " --max-seconds 0.0005" : " --time-limit 0"))
            .code;
      default: break;
    }
    Running run(survey);
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds * rng.below(100) / 150));
    run.signal(rng.one_in(3) ? SIGTERM : SIGKILL);
    return run.finish().code;
  }

  void expect_output_of_a_clean_run(const std::string& survey) const {
    const detail::Stopwatch watch;
    const Outcome clean = run_cycles(survey);
    const double seconds = watch.seconds();
    ASSERT_EQ(clean.code, 0) << clean.err;
    std::set<int> codes;
    Rng rng(23);
    for (unsigned round = 0; round < thinned(8); ++round) {
      fs::remove_all(workdir());
      for (int start = 0; start < 5; ++start) codes.insert(run_badly(saved(survey), rng, seconds));
      const Outcome last = run_cycles(saved(survey));
      EXPECT_EQ(last.code, 0) << last.err;
      EXPECT_EQ(last.out, clean.out) << "round " << round;
      EXPECT_EQ(run_cycles("merge --csv " + workdir().string()).out, clean.out)
          << "round " << round;
    }
    EXPECT_THAT(codes, ::testing::IsSupersetOf({-1, 3}));
    EXPECT_THAT(codes, ::testing::Not(::testing::Contains(2)));
  }
};

TEST_F(AShortage, OrAKillLeavesTheTableOfACleanRun) {
  expect_output_of_a_clean_run("table fan:2..10 lollipop:3..5,0..6 house:4..5 --csv");
}

TEST_F(AShortage, OrAKillLeavesTheCensusOfACleanRun) {
  expect_output_of_a_clean_run("census --edges 6..9 --find breakers --csv");
}

TEST_F(AShortage, KeepsTheSavedWorkOfARow) {
  const std::string table = saved("table fan:13 --winner --csv");
  for (int step = 0; step < 3; ++step)
    ASSERT_EQ(run_cycles(table + " --memory 8M --time-limit 0").code, 75);
  const auto files = [&] {
    return shell("cd w/row-0-of-shard-0-of-1 && cksum */plan */state").out;
  };
  const std::string before = files();
  ASSERT_THAT(before, HasSubstr("state"));
  for (const Outcome& short_run :
       {run_on_failing_disk("FREE_DISK=0", table + " --memory 8M"),
        run_cycles(table + " --memory 100K"), run_cycles(table + " --max-seconds 0.0001")}) {
    EXPECT_EQ(short_run.code, 3) << short_run.err;
    EXPECT_THAT(short_run.out, HasSubstr("too-large"));
    EXPECT_EQ(files(), before);
  }
  const Outcome finished = run_cycles(table + " --memory 8M");
  EXPECT_THAT(finished.err, HasSubstr("row-0-of-shard-0-of-1/run-"));
  EXPECT_THAT(finished.out, HasSubstr("fan:13,27,27,first,no,solved"));
}

TEST_F(AShortage, OfTimeLeavesANimberForTheNextRun) {
  const std::string table = saved("table fan:11 --csv --threads 1");
  // Between the predictions for the winner and for the nimber.
  const auto prediction =
      nlohmann::json::parse(run_cycles("info fan:11 --threads 1 --json").out)["prediction"];
  const double between = std::sqrt(prediction["winner"]["seconds"].get<double>() *
                                   prediction["nimber"]["seconds"].get<double>());
  EXPECT_THAT(run_cycles(fmt::format("{} --max-seconds {:f}", table, between)).out,
              HasSubstr("first,,"));
  EXPECT_THAT(run_cycles(table + " --memory 100K").out, HasSubstr("first,,"));
  EXPECT_EQ(run_cycles(table).out, run_cycles("table fan:11 --csv").out);
}

using ADamagedJournal = AShortage;

TEST_F(ADamagedJournal, IsMendedByItsOwnSurveyAndLeftAloneByAnother) {
  const std::string expected = run_cycles(saved("table fan:1..5")).out;
  const std::string whole = read_file(journal());
  for (std::size_t at = 0; at <= whole.find('\n'); at += 13) {
    std::string damaged = whole;
    damaged[at] ^= 2;
    write_journal(damaged);
    EXPECT_EQ(run_cycles(saved("census --edges 3")).code, 2) << at;
    EXPECT_EQ(read_file(journal()), damaged) << at;
    EXPECT_EQ(run_cycles(saved("table fan:1..5")).out, expected) << at;
    EXPECT_EQ(read_file(journal()), whole) << at;
  }
}

TEST_F(ADamagedJournal, KeepsTheWorkAfterTheDamage) {
  const std::string expected = run_cycles(saved("table fan:1..5")).out;
  std::string damaged = read_file(journal());
  damaged[damaged.find("\"fan:2\"") + 1] = 'p';
  write_journal(damaged);
  EXPECT_EQ(run_cycles(saved("table fan:1..5")).out, expected);
  const std::string mended = read_file(journal());
  ASSERT_TRUE(mended.starts_with(damaged));
  EXPECT_THAT(mended.substr(damaged.size()),
              ::testing::AllOf(HasSubstr("fan:2"), ::testing::Not(HasSubstr("fan:4"))));
}

TEST(AJournal, OfFormat2StillMerges) {
  EXPECT_EQ(run_cycles(fmt::format("merge --csv {}/surveys-format-2", data_folder().string())).out,
            run_cycles("table --csv fan:3 fan:8 fan:4").out);
}

}  // namespace
}  // namespace cycles::test
