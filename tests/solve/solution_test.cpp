#include "cycles/predict.hpp"
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

Options under(Rules rules, Method method = Method::automatic) {
  Options options;
  options.rules = rules;
  options.method = method;
  return options;
}

TEST(Solve, AFinishedPositionHasNoWinningMove) {
  for (const char* moves : {"ad bc ac", "ad ab ca bc"}) {
    const Position position = position_of("square-with-diagonal", moves);
    for (const Rules rules : kAllRules) {
      const Result result = solve(position, under(rules));
      EXPECT_EQ(result.nimber, rules == Rules::misere ? 1 : 0);
      EXPECT_EQ(result.winner == position.to_move(), rules == Rules::misere);
      EXPECT_THAT(result.winning_moves, IsEmpty());
    }
  }
}

TEST(Solve, WithACellToCompleteThereIsNoNoDeathNimber) {
  const Position position = position_of("square-with-diagonal", "ad ab ca");
  const Result result = solve(position, under(Rules::no_death));
  EXPECT_EQ(result.nimber, std::nullopt);
  EXPECT_EQ(result.winner, Player::second);
  EXPECT_EQ(moves_text(position.board(), result.winning_moves), "b>c d>c");
}

TEST(Solve, SpoilingTheCellCanWinAsWellAsCompletingIt) {
  const Position position = parse("cell a b c\nfree a b c\narrow a b\narrow b c");
  for (const Rules rules : {Rules::standard, Rules::no_death}) {
    EXPECT_EQ(moves_text(position.board(), solve(position, under(rules)).winning_moves), "a>c c>a");
  }
}

TEST(Solve, ASecondPlayerWinTakesOneRun) {
  const Result result = solve(position_of("grid:2x2"), {});
  EXPECT_EQ(result.nimber, 0);
  EXPECT_EQ(result.runs.size(), 1);
}

TEST(Solve, ALargeBoardLateInPlayIsSmall) {
  Rng rng(7);
  Position position = position_of("line:150");
  while (position.legal_moves().size() > 8) position = random_position(rng, position, 1);
  expect_reference_result(position, {});
}

TEST(Solve, StaysWithinTheMemoryBudgetOrRefuses) {
  const Position position = position_of("grid:2x4");
  int refused = 0;
  for (const std::uint64_t mebibytes : {1U, 4U, 16U, 200U}) {
    Options options = under(Rules::standard, Method::blocks);
    options.memory = mebibytes << 20;
    try {
      const Result result = solve(position, options);
      EXPECT_EQ(result.nimber, 0);
      EXPECT_LE(result.peak_bytes, options.memory);
    } catch (const LimitError& error) {
      EXPECT_THAT(error.what(), HasSubstr("memory"));
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, 4);
}

TEST(Solve, TheReferenceKeepsToTheBudgetToo) {
  Options options = under(Rules::standard, Method::reference);
  options.memory = 1 << 20;
  EXPECT_THROW(solve(position_of("grid:2x3"), options), LimitError);
}

TEST(Solve, GivesTheWinnerAloneWhenTheNimberDoesNotFit) {
  const Position position = position_of("fan:11");
  Options options;
  options.threads = 1;
  options.winner_only = true;
  options.memory = solve(position, options).peak_bytes + (1 << 20);
  options.winner_only = false;
  const Result result = solve(position, options);
  EXPECT_EQ(result.winner, Player::first);
  EXPECT_EQ(result.nimber, std::nullopt);
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("nimber is out of reach")));
  options.method = Method::blocks;
  EXPECT_THAT(error_of<LimitError>([&] { solve(position, options); }), HasSubstr("`winner_only`"));
}

TEST(Solve, ReportsProgressThatReachesTheTotal) {
  Options options = under(Rules::standard, Method::blocks);
  options.winner_only = true;
  Progress last;
  options.on_progress = [&](const Progress& now) { last = now; };
  const Result result = solve(position_of("grid:2x3"), options);
  EXPECT_EQ(last.phase, Phase::backward);
  EXPECT_EQ(last.done, result.runs[0].states);
  EXPECT_EQ(last.total, last.done);
}

TEST(Solution, ValuesEveryPositionOfAPlay) {
  for (const Rules rules : kAllRules) {
    Rng rng(3);
    Solution solution(under(rules));
    Solution reference(under(rules, Method::reference));
    for (const char* board : {"two-story-house", "fan:4"}) {
      for (Position at = position_of(board); !at.finished(); at = random_position(rng, at, 1)) {
        EXPECT_EQ(solution.nimber(at), reference.nimber(at));
        EXPECT_EQ(solution.winning_moves(at), reference.winning_moves(at));
      }
    }
  }
}

TEST(Forecast, IsNearTheStatesOfTheRun) {
  const Position position = position_of("prism:6");
  const Prediction predicted = forecast(position, {}).winner.value();
  const RunReport run = solve(position, {}).runs.at(0);
  EXPECT_NEAR(predicted.states / static_cast<double>(run.states), 1, 0.4);
}

}  // namespace
}  // namespace cycles::test
