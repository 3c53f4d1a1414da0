// Limits and stops hold in every phase. Each case would run for minutes, or take far more, without.
#include <fmt/format.h>

#include <csignal>

#include "support/program.hpp"
#include "support/surveys.hpp"

namespace cycles::test {
namespace {

using Limits = InFolder;

TEST_F(Limits, OfTimeAreHeardInGluingAndInSharedRows) {
  for (const char* command :
       {"solve theta:17,18,19 --winner --method blocks --force", "table spokes:300..310,310,311"}) {
    const Outcome outcome =
        shell(fmt::format("cycles {} --workdir w --time-limit 0; echo $?; rm -r w", command));
    EXPECT_TRUE(outcome.out.ends_with("75\n")) << command << outcome.err;
  }
}

TEST_F(Limits, ASignalIsHeardOnALongThread) {
  const std::filesystem::path journal = folder.path() / "shard-0-of-1.survey";
  Running table("table line:16000..16383 spokes:300..301,310,311 --workdir " +
                folder.path().string());
  ASSERT_EQ(shell(fmt::format("timeout 100 sh -c 'until test -s {}; do sleep 0.01; done'",
                              journal.string()))
                .code,
            0);
  table.signal(SIGTERM);
  EXPECT_EQ(table.finish().code, 75);
}

TEST_F(Limits, OfMemoryCoverPlansSkeletonsAndLists) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer's own memory would be counted";
#endif
  constexpr int kMostKibibytes = (10 + 45) * 1024;
  for (const char* command : {"solve line:7000 --winner", "table spokes:1..60,a..60,b..60",
                              "info fan:20", "solve theta:14,15,16", "census --edges 10"}) {
    const Outcome outcome = shell(fmt::format(
        "python3 -c 'import os, subprocess, sys; print(os.wait4(subprocess.Popen(sys.argv[1:], "
        "stdout=subprocess.DEVNULL).pid, 0)[2].ru_maxrss)' '{}' {} --memory 10M --threads 2",
        program_path(), command));
    EXPECT_LT(std::stoi(outcome.out), kMostKibibytes) << command;
  }
}

TEST_F(Limits, AWorkdirIsAdvisedOnlyWhereItWouldHelp) {
  EXPECT_THAT(shell("cycles solve fan:15 --winner --memory 20M --force").err,
              HasSubstr("give more --memory, or a --workdir"));
  EXPECT_THAT(shell("cycles strategy house:5 --memory 10M").err,
              ::testing::EndsWith("give more --memory\n"));
}

TEST_F(Limits, AGameTakesForce) { EXPECT_EQ(shell("cycles game notakto 3 --force").code, 0); }

TEST_F(Limits, PositionsAndStrategiesTakeOneRun) {
  for (const char* command : {"positions house:2", "strategy house:3 --memory 10M"}) {
    const Outcome saved = shell(fmt::format("rm -rf w; cycles {} --workdir w", command));
    EXPECT_EQ(saved.out, shell(fmt::format("cycles {}", command)).out) << saved.err;
    EXPECT_EQ(shell("ls -d w/run-*").out, "w/run-store\n");
  }
}

TEST_F(Limits, OfInputEndAnEndlessFile) {
  for (const char* command :
       {"yes | cycles verify -", "cycles merge /dev/zero", "cycles strategy k4 --pairing /dev/zero",
        "for i in $(seq 200); do echo u $i; echo v $i; done | cycles info - --embeddings all"}) {
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.code, 3) << command << outcome.err;
  }
  EXPECT_EQ(shell("yes | cycles merge -").code, 2);
}

TEST_F(Limits, LongPathsAndWideStarsHaveTheirSymmetries) {
  const auto symmetries = [&](const std::string& edges) {
    return json_lines(shell(edges + " | cycles info - --json").out).at(0)["symmetries"].dump();
  };
  EXPECT_THAT(symmetries("seq 20000 | awk '{print $1, $1 + 1}'"), ::testing::AnyOf("2", "\"2\""));
  EXPECT_THAT(symmetries("seq 20 | awk '{print 0, $1}'"), HasSubstr("2432902008176640000"));
  EXPECT_THAT(shell("seq 300 | awk '{print 0, $1}' | cycles analyze -").out,
              HasSubstr("the second player wins"));
}

}  // namespace
}  // namespace cycles::test
