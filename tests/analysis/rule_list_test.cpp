#include "cycles/rule_list.hpp"

#include "cycles/notation.hpp"
#include "support/program.hpp"
#include "support/random_boards.hpp"

namespace cycles::test {
namespace {

std::string five_rules() { return read_file(data_folder() / "two-story-house-version-1.rules"); }

TEST(TheFiveRules, WinTheTwoStoryHouseAndNoneCanBeSpared) {
  const RuleList list = read_rules(five_rules(), "file");
  ASSERT_EQ(list.rules.size(), 5U);
  EXPECT_TRUE(verify_rules(list).wins);
  EXPECT_EQ(rules_file(read_rules(rules_file(list), "file")), rules_file(list));
  for (std::ptrdiff_t lost = 0; lost < 5; ++lost) {
    RuleList fewer = list;
    fewer.rules.erase(fewer.rules.begin() + lost);
    const RulesVerdict verdict = verify_rules(fewer);
    EXPECT_FALSE(verdict.wins) << lost;
    // The refutation is a play that the rules allow, and that is lost.
    Position position = list.start;
    for (const Move move : verdict.refutation) {
      if (position.to_move() == Player::first) {
        EXPECT_THAT(advice_of(fewer, position).moves, ::testing::Contains(move));
      }
      position.play(move);
    }
    EXPECT_EQ(solve(position, {}).winner, Player::second);
  }
}

TEST(TheFiveRules, AreRefutedWithOneSpoiltAndCanBePlayedAgainst) {
  std::string spoilt = five_rules();
  spoilt.replace(spoilt.find("play c>f"), 8, "play f>c");
  const Outcome refuted = run_cycles("verify -", spoilt);
  EXPECT_EQ(refuted.code, 1);
  EXPECT_THAT(refuted.out, HasSubstr("The rules fail"));
  const TempFolder folder;
  const std::string file = folder.write("house.rules", "\ufeff# Mine\r\n" + five_rules());
  EXPECT_EQ(run_cycles("verify " + file).code, 0);
  const std::string played = run_cycles("play two-story-house --follow " + file, "b>g\n").out;
  EXPECT_THAT(played, HasSubstr("cycles plays d>e (the opening)"));
  EXPECT_THAT(played, HasSubstr("cycles plays c>f (rule 3)"));
  EXPECT_THAT(run_cycles("play k4 --follow " + file).err, HasSubstr("for another board"));
}

TEST(AListOfRules, TakesInAPairingFile) {
  const Position start = position_of("lollipop:5,3");
  const RuleList list = read_rules("mirror c1 c2 c3 c4 c5 c1\nmirror c1 s1 s2 s3\n", "file", start);
  EXPECT_EQ(list.player(), Player::second);
  EXPECT_EQ(list.rules.size(), 2U);
  EXPECT_TRUE(verify_rules(list).wins);
}

TEST(AListOfRules, HasConditionsOnThePosition) {
  const RuleList list = read_rules(
      "board line:5\nplayer second\nrule if v1>v2 play v5>v6\nrule unless v2-v3 play v3-v4\n",
      "file");
  const auto advised = [&](const char* moves) {
    return moves_text(list.start.board(), advice_of(list, play_moves(list.start, moves)).moves);
  };
  EXPECT_EQ(advised("v1>v2"), "v5>v6");
  EXPECT_EQ(advised("v2>v1"), "v3>v4 v4>v3");
  EXPECT_THAT(advised("v3>v2"), HasSubstr("v4>v5"));
}

TEST(AListOfRules, KeepsNamesWithHyphensApart) {
  const Position start = parse("edge a b-c\nedge a-b c\nedge a a-b\nedge c b-c\n");
  EXPECT_THAT(error_of([&] { read_rules("rule play a-b-c", "file", start); }),
              HasSubstr("several edges"));
  const RuleList list = read_rules("rule play \"a-b\"-c", "file", start);
  EXPECT_EQ(rules_file(read_rules(rules_file(list), "file")), rules_file(list));
}

TEST(AFileOfRules, NamesThePlaceAndCauseOfAnError) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"rule answer", "file:1: no board is named"},
           {"cycles-rules 2", "file:1: this is a newer version"},
           {"board wheel:3\nrule aftr h-r1 answer",
            "file:2: unknown word \"aftr\"; did you mean after"},
           {"board wheel:3\nrule after h-r1", "file:2: a rule ends with"},
           {"board wheel:3\nrule play", "file:2: play needs a move"},
           {"board wheel:3\nrule play h-x", "file:2: h-x names no edge"},
           {"board wheel:3\nrule answer now", "file:2: nothing may follow"},
           {"board wheel:3\nrul answer", "did you mean rule"},
           {"board wheel:3\nplayer second\nopen h>r1", "file: there is an opening, but"}})
    EXPECT_THAT(error_of([&, &lines = text] { read_rules(lines, "file"); }), HasSubstr(cause));
}

TEST(TheSearchForRules, FindsListsThatTheRefereeAcceptsForTheWinner) {
  unsigned found = 0;
  for (unsigned seed = 0; seed < 25; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Rng rng(seed);
    const Position position =
        random_position(rng, Position(random_board(rng, 3 + rng.below(5))), seed % 3);
    if (position.cell_completed()) continue;
    const std::optional<RuleList> list = find_rules(position, {.enough = 10, .effort = 1e-4});
    if (!list) continue;
    ++found;
    EXPECT_EQ(list->player(), solve(position, {}).winner);
    EXPECT_TRUE(verify_rules(read_rules(rules_file(*list), "file")).wins) << rules_file(*list);
  }
  EXPECT_GT(found, 15U);
}

TEST(TheSearchForRules, GivesItsBestWhenItIsStopped) {
  std::atomic<bool> stop = false;
  Options options;
  options.stop = &stop;
  RuleSearch endless{.effort = 1e6};
  endless.on_progress = [&](const SearchProgress& progress) {
    stop = progress.fewest_rules.has_value();
  };
  const Position position = position_of("line:4");
  EXPECT_TRUE(verify_rules(find_rules(position, endless, options).value()).wins);
  EXPECT_THAT(error_of<Stopped>([&] { find_rules(position, endless, options); }),
              HasSubstr("stopped"));
}

}  // namespace
}  // namespace cycles::test
