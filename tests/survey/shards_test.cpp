// Shards, their merge, and going on after a stop.
#include <fmt/format.h>

#include "support/program.hpp"
#include "support/surveys.hpp"

namespace cycles::test {
namespace {

namespace fs = std::filesystem;

const std::array<std::string, 5> kSurveys{
    "census --edges 5..7", "census --edges 7 --find breakers", "census --edges 1..7 --find largest",
    "census --edges 1..8 --find breakers --first", "table lollipop:3..5,0..3 --grid"};

TEST(Shards, MergeIntoTheWholeFromOutputsOrWorkdirs) {
  for (const std::string& survey : kSurveys) {
    const TempFolder folder;
    std::string outputs;
    for (const int shard : {3, 1, 2})
      outputs += run_cycles(fmt::format("{} --shard {}/3 --json --workdir {}", survey, shard,
                                        folder.path().string()))
                     .out;
    const std::string whole = run_cycles(survey).out;
    EXPECT_GT(whole.size(), 40);
    EXPECT_EQ(run_cycles("merge -", outputs).out, whole) << survey;
    EXPECT_EQ(run_cycles("merge " + folder.path().string()).out, whole) << survey;
  }
}

TEST(Shards, ThatAreMissingRepeatedCutShortOrForeignAreRefused) {
  const auto shard = [](const std::string& arguments, const std::string& input = {}) {
    return run_cycles("census --find all --json " + arguments, input).out;
  };
  const std::string a = shard("--edges 5 --shard 0/2");
  const std::string b = shard("--edges 5 --shard 1/2");
  const std::string first_line = a.substr(0, a.find('\n') + 1);
  for (const auto& [input, cause] : std::vector<std::pair<std::string, std::string>>{
           {a, "shard 1/2 is missing"},
           {a + b + shard("--edges 5 --shard 2/2"), "shard 0/2 is repeated"},
           {a + shard("--edges 6 --shard 1/2"), "not shards of one survey"},
           {a + shard("--edges 5 --shard 1/3"), "not shards of one survey"},
           {shard("- --shard 0/2", "C~\nBw\n") + shard("- --shard 1/2", "Bw\nC~\n"),
            "not shards of one survey"},
           {b + first_line, "not a finished shard"},
           {first_line + b, "lost or gained rows"},
           {"", "not a finished shard"},
           {"{\"survey\":{}}\n", "not as cycles wrote it"},
           {"[1]\n", "standard input:1"}}) {
    const Outcome outcome = run_cycles("merge -", input);
    EXPECT_EQ(outcome.code, 2) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
  }
}

TEST(AStoppedSurvey, GoesOnToTheSameOutput) {
  for (const std::string& survey :
       {kSurveys[1], kSurveys[2], std::string("table line:1..20 --threads 1")}) {
    const TempFolder folder;
    const std::string command =
        survey + " --time-limit 0.000001 --workdir " + folder.path().string();
    Outcome outcome = run_cycles(command);
    EXPECT_EQ(outcome.code, 75) << outcome.err;
    EXPECT_THAT(run_cycles("merge " + folder.path().string()).err, HasSubstr("not finished"));
    for (int starts = 0; outcome.code == 75 && starts < 20; ++starts) outcome = run_cycles(command);
    EXPECT_EQ(outcome.out, run_cycles(survey).out);
    EXPECT_EQ(run_cycles(command).out, outcome.out);
  }
}

TEST(AStoppedSurvey, ComputesAgainWhatWasCutOffOrDamaged) {
  const TempFolder folder;
  const std::string command = kSurveys[1] + " --workdir " + folder.path().string();
  const std::string expected = run_cycles(command).out;
  const std::string name = "shard-0-of-1.survey";
  const std::string journal = read_file(folder.path() / name);
  for (std::size_t at = 0; at < journal.size(); at += journal.size() / 5) {
    std::string flipped = journal;
    flipped[at] ^= 1;
    for (const std::string& damaged : {journal.substr(0, at), flipped}) {
      folder.write(name, damaged);
      EXPECT_EQ(run_cycles(command).out, expected) << at;
    }
  }
}

TEST(AWorkdir, OfAnotherSurveyIsRefusedAndKept) {
  const TempFolder folder;
  const std::string workdir = " --workdir " + folder.path().string();
  ASSERT_EQ(run_cycles("table fan:1..3" + workdir).code, 0);
  const std::string journal = read_file(folder.path() / "shard-0-of-1.survey");
  for (const char* other :
       {"table fan:2..4", "table fan:1..2", "table fan:1..3 --rules misere", "census --edges 3"}) {
    const Outcome outcome = run_cycles(other + workdir);
    EXPECT_EQ(outcome.code, 2) << other;
    EXPECT_EQ(outcome.out, "") << other;
  }
  EXPECT_EQ(read_file(folder.path() / "shard-0-of-1.survey"), journal);
}

TEST(AStoppedSurvey, OfFormat1GoesOn) {
  const TempFolder folder;
  const std::string name = "shard-0-of-1.survey";
  const std::string journal = read_file(data_folder() / "surveys-format-1/table" / name);
  // The job and the first row.
  folder.write(name, journal.substr(0, journal.find('\n', journal.find('\n') + 1) + 1));
  const std::string table = "table lollipop:3,2..3";
  const Outcome outcome = run_cycles(table + " --workdir " + folder.path().string());
  EXPECT_THAT(outcome.err, HasSubstr("going on from the work saved"));
  EXPECT_EQ(outcome.out, run_cycles(table).out);
}

TEST(Shards, OfFormat1StillMerge) {
  const fs::path pinned = data_folder() / "surveys-format-1";
  EXPECT_EQ(
      run_cycles(fmt::format("merge --csv {0}/census {0}/census-1-of-2.jsonl", pinned.string()))
          .out,
      read_file(pinned / "census.csv"));
  EXPECT_EQ(run_cycles(fmt::format("merge --csv {}/table", pinned.string())).out,
            run_cycles("table --csv lollipop:3,2..3").out);
}

}  // namespace
}  // namespace cycles::test
