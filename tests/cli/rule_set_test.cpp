// A position keeps the rule set that it was saved under. The first player wins fan:4 under misere
// rules, and the second under the standard ones.
#include <fmt/format.h>

#include "support/program.hpp"
#include "support/surveys.hpp"

namespace cycles::test {
namespace {

class Misere : public InFolder {
 protected:
  void SetUp() override {
    ASSERT_EQ(
        shell("cycles solve fan:4 --rules misere --json --workdir store --keep > a.json").code, 0);
  }

  [[nodiscard]] std::string verdict(const std::string& command) const {
    const Outcome outcome = shell(command + " --json");
    EXPECT_EQ(outcome.code, 0) << command << outcome.err;
    const nlohmann::json result = json_lines(outcome.out).at(0);
    return fmt::format("{} {}", result.value("rules", ""), result.value("winner", ""));
  }
};

TEST_F(Misere, TravelsThroughResultsStoresTablesAndConvertedFiles) {
  for (const char* source : {"a.json", "store", "- < a.json"}) {
    for (const char* command : {"solve", "table", "analyze"})
      EXPECT_EQ(verdict(fmt::format("cycles {} {}", command, source)), "misere first")
          << command << source;
  }
  for (const char* command :
       {"table fan:4 --rules misere --json", "convert a.json --to board",
        "convert a.json --to json", "convert store --to dot", "convert a.json --to graphml"})
    EXPECT_EQ(verdict(fmt::format("cycles {} | cycles solve -", command)), "misere first")
        << command;
  EXPECT_THAT(shell("cycles convert a.json --to graph6").err, HasSubstr("rule"));
}

TEST_F(Misere, GivesWayToAFlagWithANote) {
  for (const char* command : {"solve a.json", "table a.json", "solve store"}) {
    const std::string line = fmt::format("cycles {} --rules standard", command);
    EXPECT_EQ(verdict(line), "standard second");
    EXPECT_THAT(shell(line).err, HasSubstr("saved under misere rules is played under standard"));
  }
}

TEST_F(Misere, IsNamedByEveryTableInEveryFormat) {
  for (const char* command :
       {"table store", "table lollipop:3..4,0..1 --rules misere --grid",
        "table line:1..3 --rules misere --periods", "game nim 1..3 --misere"}) {
    for (const char* format : {"", "--csv", "--json", "--latex"}) {
      const Outcome outcome = shell(fmt::format("cycles {} {}", command, format));
      EXPECT_THAT(outcome.out, HasSubstr("misere")) << command << format << outcome.err;
    }
  }
  EXPECT_THAT(shell("cycles positions a.json --level 0").out, HasSubstr("misere"));
  EXPECT_THAT(shell("cycles bench a.json --csv").out, HasSubstr("misere"));
}

TEST_F(Misere, IsNotMixedWithNormalPlay) {
  for (const auto& [command, cause] : std::map<std::string, std::string>{
           {"cycles table a.json k4", "some boards are for standard rules and some for misere"},
           {"cycles census a.json", "this board is for misere play"},
           {"(echo cycles-rules 1; echo board $(cat a.json); echo player second) | cycles verify -",
            "misere"}}) {
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.code, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

TEST_F(Misere, HasStrategiesAndFinishedStoresThatPassTheirChecks) {
  const Outcome checked = shell("cycles strategy a.json | cycles verify -");
  EXPECT_THAT(checked.out, ::testing::AllOf(HasSubstr("first"), HasSubstr("misere")))
      << checked.err;
  const Outcome finished = shell(
      "cycles solve cycle:4 --moves c3:c2,c4:c1 --rules misere --workdir m --keep && cycles verify "
      "m --full");
  EXPECT_EQ(finished.code, 0) << finished.err;
}

TEST(ACodeInATable, HasARowForEachGame) {
  EXPECT_THAT(column(json_lines(run_cycles("table - --json", "D{c\n").out), "winner"),
              ElementsAre("first", "second"));
  EXPECT_THAT(
      column(json_lines(run_cycles("table - --json --embeddings one", "D{c\n").out), "winner"),
      ElementsAre("second"));
}

}  // namespace
}  // namespace cycles::test
