#include "survey/periods.hpp"

#include <fmt/format.h>

#include "support/program.hpp"
#include "support/surveys.hpp"

namespace cycles::test {
namespace {

/// A digit is a value, `?` an unsolved row and a space a row that is left out.
std::string period_in(std::string_view digits, std::int64_t step = 1, bool may_add = true) {
  std::vector<detail::Term> terms;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (digits[i] == ' ') continue;
    terms.push_back({step * static_cast<std::int64_t>(i), {}});
    if (digits[i] != '?') terms.back().value = digits[i] - '0';
  }
  const detail::PeriodSearch found = detail::find_period(terms, may_add);
  if (!found.period) return found.has_enough_values ? "none" : "too few";
  return fmt::format("{}+{} {}..{}", found.period->length, found.period->adds, found.period->from,
                     found.period->seen_to);
}

TEST(APeriod, IsTheShortestAndStartsAsEarlyAsItCan) {
  EXPECT_EQ(period_in("010101010101"), "2+0 0..11");
  EXPECT_EQ(period_in("7721201201201"), "3+0 3..12");
  EXPECT_EQ(period_in("00000000001000000000010000000000100000000001"), "11+0 0..43");
}

TEST(APeriod, MayAddButNeverTakesAway) {
  EXPECT_EQ(period_in("9021324354657"), "2+1 1..12");
  EXPECT_EQ(period_in("9021324354657", 1, false), "none");
  EXPECT_EQ(period_in("9876543210"), "none");
}

TEST(APeriod, NeedsTenValuesThreeRoundsAndHalfOfItsRun) {
  EXPECT_EQ(period_in("111111111"), "too few");
  EXPECT_EQ(period_in("0111111111"), "none");
  EXPECT_EQ(period_in("01111111111"), "1+0 1..10");
  EXPECT_EQ(period_in("03120312031"), "none");
  EXPECT_EQ(period_in("031203120312"), "4+0 0..11");
  EXPECT_EQ(period_in("314159265350000000000"), "none");
  EXPECT_EQ(period_in("31415926530000000000"), "1+0 10..19");
  EXPECT_EQ(period_in("01010101010101011"), "none");
}

TEST(APeriod, IsCountedInTheLettersOwnUnits) {
  EXPECT_EQ(period_in("50101010101", 3), "6+0 3..30");
  EXPECT_EQ(period_in("0 1 0 1 0 1 0 1 0 1"), "4+0 0..18");
}

TEST(APeriod, IsNotSeenAcrossAGapButMustFitWhatFollowsIt) {
  EXPECT_EQ(period_in("010101?101010"), "too few");
  EXPECT_EQ(period_in("010101 101010"), "too few");
  EXPECT_EQ(period_in("0?0?0?0?0?0?0?0?0?0?0"), "too few");
  EXPECT_EQ(period_in("0101010101???"), "2+0 0..9");
  EXPECT_EQ(period_in("0101010101?10"), "2+0 0..9");
  EXPECT_EQ(period_in("0101010101?01"), "none");
  EXPECT_EQ(period_in("0011223344 5"), "2+1 0..9");
  EXPECT_EQ(period_in("010101010101?2222222222"), "1+0 13..22");
}

JsonLines periods_among(const std::string& output) {
  JsonLines lines = json_lines(output);
  std::erase_if(lines, [](const nlohmann::json& line) {
    return line.value("survey", nlohmann::json()) != "periods";
  });
  return lines;
}

TEST(ThePeriodsOfATable, GiveBackItsRows) {
  const std::string output = run_cycles("table spokes:1..2,a..4,0..15 --periods --json").out;
  std::map<nlohmann::json, nlohmann::json> rows;
  for (const nlohmann::json& row : json_lines(output)) {
    if (row.contains("item")) rows[row["letters"]] = row;
  }
  std::size_t observed = 0;
  for (const nlohmann::json& line : periods_among(output)) {
    if (line["finding"] != "observed") continue;
    ++observed;
    ASSERT_EQ(line["adds"], 0);
    nlohmann::json letters = line["at"];
    const std::size_t from = line["from"];
    for (std::size_t n = from; n <= line["seen_to"]; ++n) {
      letters[line["along"].get<std::string>()] = n;
      EXPECT_EQ(rows.at(letters)[line["of"].get<std::string>()],
                line["repeats"][(n - from) % line["period"].get<std::size_t>()]);
    }
  }
  EXPECT_GE(observed, 6);
  // Two for each line along a, b and c.
  EXPECT_EQ(periods_among(output).size(), 2 * (4 * 16 + 2 * 16 + 7));
}

TEST(ThePeriodsOfATable, AreTheSameAfterAMerge) {
  const std::string table = "table lollipop:3..4,0..11 ";
  std::string shards;
  for (const char* shard : {"1/2", "2/2"})
    shards += run_cycles(table + "--periods --json --shard " + shard).out;
  EXPECT_THAT(periods_among(shards), IsEmpty());
  for (const std::string format : {"", "--csv", "--latex"}) {
    const std::string whole = run_cycles(fmt::format("{} --periods {}", table, format)).out;
    EXPECT_THAT(whole, HasSubstr("observed"));
    EXPECT_EQ(run_cycles("merge - --periods " + format, shards).out, whole);
  }
}

TEST(ThePeriodsOfATable, AreMarkedAsProvedOnlyIfTheyHoldForEveryLength) {
  const auto marks = [](const std::string& table) {
    std::string text;
    for (const nlohmann::json& line :
         periods_among(run_cycles("table " + table + " --periods --json").out)) {
      if (line["finding"] == "observed")
        text += fmt::format("{} {}; ", line["of"].get<std::string>(), line["proved"].dump());
    }
    return text;
  };
  EXPECT_EQ(marks("spokes:2,3,0..40"), "winner true; nimber true; ");
  // This line has period 2 up to 13, and then changes.
  EXPECT_EQ(marks("spokes:2,5,0..12"), "winner false; nimber false; ");
  // Beside a cell, the theorem is about the no-death nimber alone.
  EXPECT_EQ(marks("lollipop:5,0..12"), "winner true; nimber false; ");
  EXPECT_EQ(marks("lollipop:5,0..12 --rules no-death"), "winner true; nimber true; ");
  EXPECT_EQ(marks("theta:2,2,1..12 --winner"), "winner true; ");
  EXPECT_EQ(marks("line:1..12 --winner --rules misere").find("true"), std::string::npos);
}

TEST(ThePeriodsOfATable, AreSkippedByCommandsThatReadIt) {
  const std::string output = run_cycles("table line:1..10 --periods --json --shard 1/1").out;
  ASSERT_EQ(periods_among(output).size(), 2);
  for (const char* command : {"solve - --json", "merge - --json"}) {
    const Outcome outcome = run_cycles(command, output);
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(json_lines(outcome.out).size(), 10);
  }
}

TEST(ThePeriodsOfATable, AreCountedTogetherOnManyLines) {
  // Nothing depends on z, and a path's winner goes by its parity.
  const std::string text = run_cycles("table line:n --for z=1..21,n=1..10 --periods --winner").out;
  EXPECT_THAT(
      text, ::testing::ContainsRegex("Along n, on 21 lines\n.*\nwinner +2 +21 +1 +10 +21 +z=1\n"));
}

TEST(AViewOfATable, IsRefusedWhereItWouldMislead) {
  for (const auto& [arguments, cause] : std::map<std::string, std::string>{
           {"k4 --periods", "needs a table with a range"},
           {"fan:1..3 wheel:4..5 --periods", "need one family"},
           {"cycle:3..5 --rogues 1 --periods", "need one family"},
           {"lollipop:3..4,0..1 --periods --grid --csv", "a CSV holds one table"},
           {"fan:1..3 --plain", "--plain needs --grid"},
           {"fan:1..3 --heat-map map.svg", "two or three ranges"},
           {"lollipop:3..4,0..1 --heat-map map.png", "ends in .svg"},
           {"lollipop:3..4,0..1 --heat-map no/such/map.svg", "No such file"},
           {"lollipop:3..4,0..1 --heat-map map.svg --shard 1/2", "give it to merge"}}) {
    const Outcome outcome = run_cycles("table " + arguments);
    EXPECT_EQ(outcome.code, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "") << arguments;
  }
  const std::string mixed = run_cycles("table fan:1..3 wheel:4..5 --json --shard 1/1").out;
  EXPECT_THAT(run_cycles("merge - --periods", mixed).err, HasSubstr("need one family"));
}

}  // namespace
}  // namespace cycles::test
