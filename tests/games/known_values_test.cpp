// Every figure in tests/data/other-games, and the claims of the source papers.
#include <set>

#include "support/games.hpp"

namespace cycles::test {
namespace {

using KnownGames = OtherGames;
CYCLES_ON_EVERY_BACKEND(KnownGames);

std::vector<TableRow> game_table(const std::string& name) {
  std::vector<TableRow> rows = read_table("other-games/" + name + ".tsv");
  EXPECT_GE(rows.size(), 4);
  return rows;
}

TEST_P(KnownGames, Nim) {
  for (const TableRow& row : game_table("nim")) {
    SCOPED_TRACE(row.at("piles"));
    const GameResult normal = solved({"nim", row.at("piles")});
    EXPECT_EQ(normal.nimber, std::stoul(row.at("nimber")));
    EXPECT_EQ(name_of(normal.outcome()), row.at("normal_outcome"));
    EXPECT_EQ(outcome_of({"nim", row.at("piles"), Play::misere}), row.at("misere_outcome"));
  }
}

TEST_P(KnownGames, Notakto) {
  for (const TableRow& row : game_table("notakto")) {
    SCOPED_TRACE(row.at("board"));
    const GameResult result = solved({"notakto", row.at("board")});
    EXPECT_EQ(name_of(result.outcome()), row.at("outcome"));
    EXPECT_EQ(listed(result.left.winning_moves, " "), row.at("winning_moves"));
    EXPECT_EQ(result.nimber, std::nullopt);
  }
}

TEST_P(KnownGames, Hackenbush) {
  for (const TableRow& row : game_table("hackenbush")) {
    SCOPED_TRACE(row.at("name"));
    const GameResult normal = solved({"hackenbush", row.at("edges")});
    EXPECT_EQ(normal.nimber ? fmt::format("*{}", *normal.nimber) : normal.number.value_or("-"),
              row.at("normal_value"));
    EXPECT_EQ(name_of(normal.outcome()), row.at("normal_outcome"));
    EXPECT_EQ(outcome_of({"hackenbush", row.at("edges"), Play::misere}), row.at("misere_outcome"));
  }
}

TEST_P(KnownGames, RoadsOnBoards) {
  for (const TableRow& row : game_table("roads_boards")) {
    SCOPED_TRACE(row.at("name"));
    const GameResult impartial = solved({"roads", row.at("polylines")});
    EXPECT_EQ(impartial.nimber, std::stoul(row.at("nimber")));
    const GameResult partizan = solved({"roads", row.at("polylines"), {}, true});
    EXPECT_EQ(name_of(partizan.outcome()), row.at("partizan_outcome"));
    EXPECT_EQ(partizan.left.moves, std::stoul(row.at("louise_options")));
    EXPECT_EQ(partizan.right.moves, std::stoul(row.at("richard_options")));
  }
}

TEST_P(KnownGames, RoadsOnZigzags) {
  for (const TableRow& row : game_table("roads_zigzag")) {
    const std::string input = row.at("first_slope") + row.at("edges");
    SCOPED_TRACE(input);
    const GameResult impartial = solved({"roads", input});
    EXPECT_EQ(impartial.nimber, std::stoul(row.at("nimber")));
    EXPECT_EQ(listed(impartial.left.winning_moves, ","), row.at("impartial_winning_moves"));
    const GameResult partizan = solved({"roads", input, {}, true});
    EXPECT_EQ(name_of(partizan.outcome()), row.at("partizan_outcome"));
    EXPECT_EQ(listed(partizan.left.winning_moves, ","), row.at("louise_winning_moves"));
    EXPECT_EQ(listed(partizan.right.winning_moves, ","), row.at("richard_winning_moves"));
  }
  for (const TableRow& row : game_table("roads_zigzag_sums")) {
    const std::string input = row.at("zigzag_a") + '+' + row.at("zigzag_b");
    EXPECT_EQ(solved({"roads", input}).nimber, std::stoul(row.at("nimber"))) << input;
    EXPECT_EQ(outcome_of({"roads", input, {}, true}), row.at("partizan_outcome")) << input;
  }
}

std::string regions_of(const Opening& opening) {
  std::set<std::string> regions;
  for (const std::string& move : opening.winning_moves)
    regions.insert(move.substr(0, move.find(':')));
  return listed({regions.begin(), regions.end()}, ",");
}

TEST_P(KnownGames, Crossing) {
  for (const TableRow& row : game_table("crossing")) {
    SCOPED_TRACE(row.at("conway"));
    const GameResult result = solved({"crossing", row.at("conway")});
    EXPECT_EQ(result.determinant, std::stoul(row.at("determinant")));
    EXPECT_EQ(result.unknot_resolutions, std::stoul(row.at("unknot_resolutions")));
    EXPECT_EQ(result.left.wins ? "K" : "U", row.at("winner_K_first"));
    EXPECT_EQ(result.right.wins ? "U" : "K", row.at("winner_U_first"));
    EXPECT_EQ(regions_of(result.left), row.at("K_winning_first_regions"));
    EXPECT_EQ(regions_of(result.right), row.at("U_winning_first_regions"));
  }
}

TEST_P(KnownGames, Kayles) {
  // Guy and Smith, 1956.
  const std::array nimbers{0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1,
                           2, 7, 1, 4, 3, 2, 1, 4, 6, 7, 4, 1, 2, 8};
  for (std::size_t pins = 0; pins < nimbers.size(); ++pins)
    EXPECT_EQ(solved({"kayles", std::to_string(pins)}).nimber, nimbers[pins]) << pins;
  EXPECT_THAT(solved({"kayles", "3 1"}).left.winning_moves, ElementsAre("1-2", "2-3"));
  EXPECT_EQ(solved({"kayles", "64"}).nimber, 1);
}

TEST(KnownMatrices, HaveTheirValuesAndStrategies) {
  for (const TableRow& row : game_table("one_four_all")) {
    const MatrixResult result = solve_matrix(row.at("matrix"));
    EXPECT_EQ(result.value, row.at("value"));
    EXPECT_EQ(listed(result.rose, " "), row.at("rose"));
    EXPECT_EQ(listed(result.colin, " "), row.at("colin"));
    EXPECT_EQ(result.unique ? "yes" : "no", row.at("unique"));
  }
}

using GameClaims = OtherGames;
CYCLES_ON_EVERY_BACKEND(GameClaims);

TEST_P(GameClaims, TheFirstPlayerWinsOnSevenFour) {
  EXPECT_EQ(outcome_of({"crossing", "3 1 3"}), "N");
}

TEST_P(GameClaims, TheKnotterWinsEvenTribraidsGoingSecond) {
  for (int a = 2; a <= 10; a += 2) {
    for (int b = 2; b <= 10; b += 2)
      EXPECT_FALSE(solved({"crossing", fmt::format("{} {}", a, b)}).right.wins) << a << ' ' << b;
  }
}

TEST_P(GameClaims, AZigzagOfOneRoadEqualsItsFlip) {
  for (const bool partizan : {false, true}) {
    EXPECT_EQ(outcome_of({"roads", "0,1 1,0+0,0 1,1", {}, partizan}), "P");
  }
  EXPECT_NE(solved({"roads", "D3"}).nimber, solved({"roads", "U3"}).nimber);
}

TEST_P(GameClaims, ZigzagsOfFourKRoadsAreZeroJustWhenEightDivides) {
  for (int roads = 4; roads <= 60; roads += 4) {
    for (const char slope : {'D', 'U'})
      EXPECT_EQ(solved({"roads", slope + std::to_string(roads)}).nimber, roads % 8 == 0 ? 0 : 1)
          << roads;
  }
}

TEST_P(GameClaims, OnePlusSevenIsLostOnlyWhenTheSevenStartsDown) {
  EXPECT_EQ(outcome_of({"roads", "D1+D7"}), "P");
  EXPECT_EQ(outcome_of({"roads", "D1+U7"}), "N");
}

TEST_P(GameClaims, TwoNotaktoFiguresAreWonAndNotLost) {
  EXPECT_THAT(solved({"notakto", "XX./..X/..X"}).left.winning_moves, ::testing::Contains("3,1"));
  EXPECT_THAT(solved({"notakto", "X../X../.XX"}).left.winning_moves, ::testing::Contains("1,3"));
}

TEST_P(GameClaims, InMisereRedBlueLeftWinsWithMoreRedOnTheGround) {
  Rng rng(5);
  for (int round = 0; round < 40; ++round) {
    std::string input;
    int more_red = 0;
    for (unsigned top = 1, edges = 1 + rng.below(9); top <= edges; ++top) {
      const unsigned foot = rng.below(top);
      const bool red = rng.below(2) == 0;
      input += fmt::format("{}-{}:{} ", foot, top, red ? 'R' : 'B');
      if (foot == 0) more_red += red ? 1 : -1;
    }
    EXPECT_EQ(outcome_of({"hackenbush", input, Play::misere}), more_red > 0   ? "L"
                                                               : more_red < 0 ? "R"
                                                                              : "N")
        << input;
  }
}

TEST(MatrixClaims, OneFourAllIsWorthMinusAHalf) {
  const MatrixResult result = solve_matrix("one-four-all");
  EXPECT_EQ(result.value, "-1/2");
  EXPECT_THAT(result.rose, ElementsAre("0", "0", "1/2", "1/2"));
  EXPECT_THAT(result.colin, ElementsAre("1/6", "0", "0", "5/6"));
  EXPECT_THAT(result.reduced, ElementsAre(ElementsAre("2", "-1"), ElementsAre("-3", "0")));
  EXPECT_EQ(result.dominance.size(), 4);
}

}  // namespace
}  // namespace cycles::test
