#include "support/surveys.hpp"

namespace cycles::test {
namespace {

struct Collected {
  Collected() {
    options.on_row = [this](const SurveyRow& row) { rows.push_back(row); };
  }
  std::vector<SurveyRow> rows;
  SurveyOptions options;
};

TEST(TypedRows, OfATableHoldWhatASolveGives) {
  Collected found;
  found.options.solve.memory = 1 << 30;
  TableRequest request;
  request.specs = {"lollipop:3,n=2..3", "cycle:2", "grid:6x6"};
  run_table(request, found.options);
  ASSERT_EQ(found.rows.size(), 4);

  const SurveyRow& row = found.rows[1];
  const Position position = position_of("lollipop:3,3");
  EXPECT_EQ(row.board, "lollipop:3,3");
  EXPECT_EQ(row.letters.at('n'), 3);
  EXPECT_EQ(row.winner, Player::first);
  EXPECT_EQ(row.nimber, 2);
  EXPECT_EQ(row.breaks_parity, true);
  EXPECT_EQ(moves_text(row.position.value().board(), row.winning_moves),
            moves_text(position.board(), solve(position, {}).winning_moves));

  EXPECT_EQ(found.rows[2].status, RowStatus::invalid);
  EXPECT_FALSE(found.rows[2].position);
  EXPECT_EQ(found.rows[3].status, RowStatus::too_large);
  EXPECT_THAT(found.rows[3].reason, HasSubstr("memory"));
  EXPECT_FALSE(found.rows[3].winner);
}

TEST(TypedRows, OfACensusAreTheGamesThatItLists) {
  for (const Wanted wanted : {Wanted::all, Wanted::breakers, Wanted::largest}) {
    Collected found;
    run_census(up_to(6, wanted), found.options);
    ASSERT_THAT(found.rows, ::testing::Not(IsEmpty()));
    std::vector<std::string> boards;
    for (const SurveyRow& row : found.rows) {
      boards.push_back(row.board);
      EXPECT_EQ(row.nimber, solve(row.position.value(), {}).nimber) << row.board;
      EXPECT_TRUE(row.no_death_nimber && row.brainless) << row.board;
    }
    EXPECT_EQ(boards, column(census_of(up_to(6, wanted)), "board"));
  }
}

TEST(ATable, StopsOnRequestWithNoWorkdir) {
  std::atomic<bool> stop = false;
  SurveyOptions options;
  options.solve.stop = &stop;
  options.on_row = [&](const SurveyRow& /*row*/) { stop = true; };
  TableRequest request;
  request.specs = {"line:1..200"};
  EXPECT_EQ(error_of<Stopped>([&] { run_table(request, options); }), "stopped on request");
}

}  // namespace
}  // namespace cycles::test
