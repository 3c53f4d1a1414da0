// What the program must not do to a user's files, terminal or time.
#include <fmt/format.h>

#include <regex>

#include "support/program.hpp"

namespace cycles::test {
namespace {

using Hazards = InFolder;

TEST_F(Hazards, AResultNeverReplacesAnInput) {
  const std::string board = folder.write("a.board", "cell a b c\n");
  ASSERT_EQ(shell("ln -s a.board link; cycles solve k4 --workdir store --keep").code, 0);
  for (const char* command :
       {"convert a.board --to json -o ./a.board", "convert - --to json -o a.board < a.board",
        "draw a.board -o link", "strategy link -o a.board", "tree a.board -o a.board",
        "play a.board --html a.board", "bench a.board --save a.board",
        "draw store -o store/run-store/state"}) {
    const Outcome outcome = shell(fmt::format("cycles {}", command));
    EXPECT_EQ(outcome.code, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("this is an input")) << command;
  }
  EXPECT_EQ(read_file(board), "cell a b c\n");
}

TEST_F(Hazards, NoLibraryComesFromTheCurrentFolder) {
  ASSERT_EQ(shell("echo this is no library, and it is long enough to be taken for a damaged one "
                  "> libzstd.so.1")
                .code,
            0);
  const Outcome outcome = shell("cycles solve k4");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
}

TEST_F(Hazards, AClosedStreamIsNotWrittenIntoAJournal) {
  const std::string expected = shell("cycles table line:1..4").out;
  EXPECT_EQ(shell("cycles table line:1..4 --workdir a >&-").code, 1);
  EXPECT_EQ(shell("cycles table line:1..4 cycle:2 --workdir b 2>&- <&-").code, 2);
  EXPECT_EQ(shell("grep -rl 'Winner\\|winner  \\|cycles: ' a b").out, "");
  EXPECT_EQ(shell("cycles table line:1..4 --workdir a").out, expected);
}

TEST_F(Hazards, ALimitOnFileSizeLeavesNoDraft) {
  for (const char* command : {"draw grid:3x3 -o out.svg", "solve grid:2x3 --workdir work"}) {
    EXPECT_EQ(shell(fmt::format("ulimit -f 1; cycles {}", command)).code, 1) << command;
    EXPECT_EQ(shell("find . -name '*.tmp'").out, "") << command;
  }
}

TEST_F(Hazards, NamesCannotSteerATerminalOrBreakAPicture) {
  ASSERT_FALSE(
      folder.write("a.board", "name x\u009b\ncell a\u009b b\u202e\u202c c\uffff\n").empty());
  for (const char* command :
       {"solve", "info --json", "analyze", "draw", "strategy", "positions --json", "tree",
        "table --csv", "convert --to board", "convert --to dot", "convert --to graphml",
        "convert --to edge-list"}) {
    const Outcome outcome = shell(fmt::format("cycles {} a.board", command));
    EXPECT_EQ(outcome.code, 0) << command << outcome.err;
    for (const char* odd : {"\u009b", "\xe2\x80\xac", "\uffff"})
      EXPECT_THAT(outcome.out + outcome.err, ::testing::Not(HasSubstr(odd))) << command;
  }
}

TEST_F(Hazards, AGameWithNoMoveHasAStore) {
  const Outcome outcome =
      shell("cycles solve line:0 --workdir s --keep && cycles verify s --full && cycles solve s");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
}

TEST_F(Hazards, VerifyFailsOnDamagedRecords) {
  ASSERT_EQ(shell("cycles solve k4 --workdir s --keep").code, 0);
  for (const char* record : {"state", "plan"}) {
    const Outcome outcome =
        shell(fmt::format("truncate -s 99 s/run-store/{}; cycles verify s", record));
    EXPECT_EQ(outcome.code, 1) << record;
    EXPECT_THAT(outcome.err, HasSubstr("damaged"));
  }
}

TEST_F(Hazards, TheMemoryThatARefusalAdvisesIsEnough) {
  for (const char* solve : {"grid:3x3", "prism:7", "house:8", "wheel:7 --method parts"}) {
    const std::string refusal =
        shell(fmt::format("cycles solve {} --winner --memory 200K", solve)).err;
    std::smatch advice;
    ASSERT_TRUE(std::regex_search(refusal, advice, std::regex("(?:fit:|or) (--memory [0-9]+M)")))
        << refusal;
    const Outcome outcome = shell(fmt::format("cycles solve {} --winner {}", solve, advice.str(1)));
    EXPECT_EQ(outcome.code, 0) << solve << outcome.err;
  }
}

TEST_F(Hazards, AFewPositionsOfALargeBoardTakeLittleMemory) {
  const Outcome outcome = shell("cycles positions house:6 --level 1 --memory 200M --json | wc -l");
  EXPECT_EQ(outcome.out, "42\n") << outcome.err;
}

TEST_F(Hazards, AStarOf250LegsIsPlannedAndStops) {
  const Outcome outcome = shell(
      "cycles solve spokes:$(yes 1 | head -n 250 | paste -sd,) --method parts --workdir w "
      "--time-limit 0");
  EXPECT_EQ(outcome.code, 75) << outcome.err;
}

TEST_F(Hazards, ABoardOfManyIdenticalBranchesIsNotSearchedForEver) {
  const Outcome outcome =
      shell("for i in $(seq 1600); do echo cell a$i b$i c$i; done | cycles info -");
  EXPECT_THAT(outcome.out, HasSubstr("too many to count")) << outcome.err;
}

TEST_F(Hazards, AResultNeverReplacesAFileThatAnArgumentOnlyLeadsTo) {
  ASSERT_EQ(
      shell("printf 'cell u v w\\nlength u v b+1\\n' > ears.board; echo 'cell a b c' > a.svg\n"
            "cycles table fan:1..2 --workdir w; cycles table fan:1..2 --json --shard 0/1 > t.svg\n"
            "ln -s w/*.survey link.svg; cksum ears.board a.svg w/*.survey t.svg > sums")
          .code,
      0);
  for (const char* command :
       {"draw ears.board:b=1 -o ears.board", "convert ears.board:b=1 --to json -o ears.board",
        "table ears.board:b=1..2 a.svg --heat-map a.svg", "merge t.svg --heat-map t.svg",
        "merge w --heat-map link.svg"}) {
    const Outcome outcome = shell(fmt::format("cycles {}", command));
    EXPECT_EQ(outcome.code, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("this is an input")) << command;
  }
  EXPECT_EQ(shell("cksum ears.board a.svg w/*.survey t.svg | cmp - sums").code, 0);
}

TEST_F(Hazards, AJobThatFailsLeavesTheResultOfAnEarlierOne) {
  const std::filesystem::path scripts =
      std::filesystem::path(CYCLES_TEST_DATA) / "../../docs/slurm";
  for (const char* script : {"requeue.sbatch", "ranks.sbatch"}) {
    const auto job = [&](const char* flags) {
      return shell(fmt::format(
                       "rm -f srun; printf '#!/bin/sh\\nwhile [ $1 != cycles ]; do shift; done; "
                       "shift; exec {} \"$@\"' > srun\n"
                       "chmod +x srun; PATH=$PWD:$PATH SCRATCH=. SLURM_JOB_ID=7 bash '{}' fan:4 {}",
                       program_path(), (scripts / script).string(), flags))
          .code;
    };
    EXPECT_EQ(job(""), 0);
    EXPECT_EQ(job("--moves h:r1"), 2);
    EXPECT_THAT(read_file(folder.path() / "fan-4.json"), HasSubstr(R"("winner":"second")"));
    EXPECT_EQ(shell("ls *.json*; rm *.json").out, "fan-4.json\n");
  }
}

}  // namespace
}  // namespace cycles::test
