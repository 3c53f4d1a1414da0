// The program under a real mpirun.
#include <fmt/format.h>

#include "support/program.hpp"
#include "support/surveys.hpp"

namespace cycles::test {
namespace {

class UnderMpi : public ::testing::Test {
 protected:
  void SetUp() override {
    if (std::string_view(CYCLES_MPIEXEC).empty()) GTEST_SKIP() << "this build has no MPI";
  }

  /// Open MPI must be told that root, and more ranks than cores, are meant. It also leaks at exit.
  static std::string launch(int ranks, const std::string& program) {
    return fmt::format(
        "env OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
        "OMPI_MCA_rmaps_base_oversubscribe=1 "
        "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe ASAN_OPTIONS=detect_leaks=0 {} -n {} "
        "{}",
        CYCLES_MPIEXEC, ranks, program);
  }

  static nlohmann::json levels_of(const Outcome& outcome) {
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    const JsonLines lines = json_lines(outcome.out);
    EXPECT_EQ(lines.size(), 1);
    return lines.at(0).at("runs").at(0).at("levels");
  }
};

TEST_F(UnderMpi, OneToFourRanksGiveTheSameDigests) {
  for (const char* method : {"blocks --inner-edges 4", "parts"}) {
    const std::string solve =
        fmt::format("solve house:4 --winner --json --digest --method {}", method);
    const nlohmann::json expected = levels_of(run_cycles(solve));
    for (int ranks = 1; ranks <= 4; ++ranks) {
      const Outcome outcome = run_shell(launch(ranks, program_path() + ' ' + solve));
      EXPECT_EQ(levels_of(outcome), expected);
      EXPECT_THAT(outcome.out, HasSubstr(fmt::format("\"ranks\":{},", ranks)));
    }
  }
}

TEST_F(UnderMpi, ALostRankEndsTheJobAndFewerRanksFinishIt) {
  for (const char* method : {"blocks --inner-edges 4", "parts"}) {
    const TempFolder folder;
    const std::string solve =
        fmt::format("solve house:4 --winner --json --digest --batch 128 --method {}", method);
    const std::string saved = fmt::format("{} {} --workdir work", program_path(), solve);
    const std::string there = "cd " + folder.path().string() + '\n';
    const std::string note_ranks = "sh -c 'echo $$ >> ranks; exec \"$@\"' sh ";
    const Outcome killed =
        run_shell(fmt::format("{}{} --log-json --save-every 0.000001 2>log &\n"
                              "until grep -qs 'backward.*saves\":[1-9]' log || ! kill -0 $!; do\n"
                              "  sleep 0.005\n"
                              "done\n"
                              "kill -9 $(tail -n 1 ranks); wait $!",
                              there, launch(4, note_ranks + saved)));
    EXPECT_NE(killed.code, 0);
    EXPECT_EQ(killed.out, "");
    const Outcome finished = run_shell(there + launch(2, saved));
    EXPECT_THAT(finished.err, HasSubstr("going on from the work saved"));
    EXPECT_EQ(levels_of(finished), levels_of(run_cycles(solve)));
  }
}

TEST_F(UnderMpi, AStreamIsAnsweredOnceAndKeepsItsExitCode) {
  const Outcome outcome = run_shell(launch(2, program_path() + " solve - --json"), "C~\nC\nBw\n");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(column(json_lines(outcome.out), "board"), ElementsAre("C~", "Bw"));
}

TEST_F(UnderMpi, ATableOfStandardInputIsStoppedAndThenPrintedOnce) {
  const TempFolder folder;
  const std::string table = " table - line:1..30 --threads 1";
  const std::string saved = program_path() + table + " --workdir " + folder.path().string();
  const std::string graphs = "C~\nBw\n";
  EXPECT_EQ(run_shell(launch(2, saved + " --time-limit 0"), graphs).code, 75);
  const Outcome finished = run_shell(launch(3, saved), graphs);
  EXPECT_EQ(finished.code, 0) << finished.err;
  EXPECT_THAT(finished.err, HasSubstr("going on from the work saved"));
  EXPECT_EQ(finished.out, run_cycles(table, graphs).out);
}

TEST_F(UnderMpi, AMessageMayPassTwoGibibytes) {
  const std::filesystem::path folder = std::filesystem::path(program_path()).parent_path();
  const Outcome outcome = run_shell(launch(2, folder / "long_message"));
  EXPECT_EQ(outcome.out, "2147487744 bytes arrived\n") << outcome.err;
}

TEST(WithoutItsModule, TheProgramRefusesToRunOnSeveralRanks) {
  const TempFolder folder;
  const std::filesystem::path copy = folder.path() / "cycles";
  std::filesystem::copy(program_path(), copy);
  const Outcome refused = run_shell("OMPI_COMM_WORLD_SIZE=2 " + copy.string() + " solve k4");
  EXPECT_EQ(refused.code, 3);
  EXPECT_THAT(refused.err, HasSubstr("built without MPI"));
  EXPECT_EQ(run_shell("CYCLES_MPI=0 OMPI_COMM_WORLD_SIZE=2 " + copy.string() + " solve k4").code,
            0);
}

}  // namespace
}  // namespace cycles::test
