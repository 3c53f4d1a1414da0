#include "cycles/analysis.hpp"

#include <nlohmann/json.hpp>

#include "cycles/notation.hpp"
#include "support/program.hpp"
#include "support/random_boards.hpp"

namespace cycles::test {
namespace {

using Json = nlohmann::json;

std::uint64_t total(const std::vector<LevelCount>& levels) {
  std::uint64_t sum = 0;
  for (const LevelCount& level : levels) sum += level.positions;
  return sum;
}

Player winner_of(Position position, const std::vector<Move>& play) {
  for (const Move move : play) position.play(move);
  EXPECT_TRUE(position.finished());
  return position.to_move() == Player::first ? Player::second : Player::first;
}

TEST(Analysis, GivesTheKnownCountsAndBrainlessBoards) {
  for (const auto& [table, key] : {std::pair{"families.tsv", "board"}, {"boards.tsv", "name"}}) {
    for (const TableRow& row : read_table(table)) {
      SCOPED_TRACE(row.at(key));
      const Position position = position_of(row.at(key));
      EXPECT_EQ(std::to_string(total(count_positions(position))), row.at("positions"));
      EXPECT_EQ(find_brainless(position).value().holds, row.at("brainless") == "yes");
    }
  }
}

/// By plain search.
std::map<std::vector<Arrow>, Position> all_positions(const Position& start) {
  std::map<std::vector<Arrow>, Position> found{{start.arrows(), start}};
  for (std::vector<Position> todo{start}; !todo.empty();) {
    const Position at = std::move(todo.back());
    todo.pop_back();
    for (const Move move : at.legal_moves()) {
      if (const Position next = at.after(move); found.emplace(next.arrows(), next).second)
        todo.push_back(next);
    }
  }
  return found;
}

TEST(Analysis, AgreesWithAPlainSearchOnRandomCases) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Rng rng(seed);
    const Position start =
        random_position(rng, Position(random_board(rng, 4 + rng.below(4))), rng.below(3));
    const auto expected = all_positions(start);
    Options options;
    options.rules = kAllRules[seed % 3];
    const Analysis analysis = analyze(start, options);
    EXPECT_EQ(analysis.positions, expected.size());

    Options plain = options;
    plain.method = Method::reference;
    Solution reference(plain);
    std::set<Player> winners;
    std::map<unsigned, std::map<unsigned, std::uint64_t>> spread;
    std::size_t listed = 0;
    for_each_position(start, {}, options, [&](const FoundPosition& found) {
      const Position& at = expected.at(Position::with_arrows(start.board(), found.arrows).arrows());
      ++listed;
      EXPECT_EQ(found.nimber, reference.nimber(at));
      EXPECT_EQ(found.finished, at.finished());
      EXPECT_THAT(found.unmarkable, ::testing::UnorderedElementsAreArray(at.unmarkable_edges()));
      if (at.finished()) winners.insert(at.to_move());
      if (found.nimber) ++spread[static_cast<unsigned>(found.arrows.size())][*found.nimber];
    });
    EXPECT_EQ(listed, expected.size());
    for (const LevelCount& level : analysis.levels) EXPECT_EQ(level.by_nimber, spread[level.level]);
    for (const MoveValue& move : analysis.moves)
      EXPECT_EQ(move.nimber, reference.nimber(start.after(move.move)));
    EXPECT_EQ(winner_of(start, analysis.best_play) == analysis.result.winner,
              options.rules != Rules::misere);

    ASSERT_EQ(analysis.brainless->holds, winners.size() == 1);
    if (analysis.brainless->holds) continue;
    EXPECT_EQ(winner_of(start, analysis.brainless->plays[0]), Player::first);
    EXPECT_EQ(winner_of(start, analysis.brainless->plays[1]), Player::second);
  }
}

TEST(Analysis, FindsPlaysThatRandomPlayWouldMiss) {
  // A long cell is completed only if nearly every arrow happens to agree.
  const Position position = position_of("cycle:24");
  EXPECT_TRUE(find_brainless(position)->holds);
  const Position with_tail = position_of("lollipop:18,1");
  const Brainless found = find_brainless(with_tail).value();
  ASSERT_FALSE(found.holds);
  EXPECT_EQ(winner_of(with_tail, found.plays[0]), Player::first);
  EXPECT_EQ(winner_of(with_tail, found.plays[1]), Player::second);
}

TEST(Analysis, SplitsAPositionIntoPartsThatAdd) {
  Options options;
  options.rules = Rules::no_death;
  const Analysis analysis = analyze(position_of("line:9", "v3:v4 v7:v6"), options);
  ASSERT_EQ(analysis.parts.size(), 3);
  unsigned sum = 0;
  for (const Part& part : analysis.parts) sum ^= part.nimber.value();
  EXPECT_EQ(sum, analysis.result.nimber);
}

Json analysis_of(const std::string& arguments) {
  return Json::parse(run_cycles("analyze --json " + arguments).out);
}

TEST(LinsExampleGames, ReplayAsDescribed) {
  const Json first = analysis_of("square-with-diagonal --moves ad,bc,ac");
  EXPECT_EQ(first["unmarkable"], Json::array({"a-b", "c-d"}));
  EXPECT_EQ(first["moves"].size(), 0);
  EXPECT_EQ(first["winner"], "first");

  const Json second = analysis_of("square-with-diagonal --moves ad,ab");
  ASSERT_GT(second["moves"].size(), 0);
  for (const Json& move : second["moves"]) EXPECT_TRUE(move["death"]) << move;
  const Json end = analysis_of("square-with-diagonal --moves ad,ab,ca");
  EXPECT_EQ(end["best_play"], Json::array({"b>c"}));
  EXPECT_EQ(end["winner"], "second");
  EXPECT_EQ(end["breaks_parity"], false);
  EXPECT_EQ(analysis_of("lollipop:3,3 --moves c1:c2 --rules misere")["breaks_parity"], true);
}

TEST(Positions, AreFilteredAndStandForTheirImages) {
  std::uint64_t copies = 0;
  std::istringstream lines(run_cycles("positions two-story-house --up-to-symmetry --json").out);
  for (std::string line; std::getline(lines, line);)
    copies += Json::parse(line)["copies"].get<std::uint64_t>();
  EXPECT_EQ(copies, 7473);
  EXPECT_EQ(run_cycles("positions cycle:3 --finished --level 2..3 --value 0 --up-to-symmetry").out,
            "arrows,level,nimber,outcome,finished,unmarkable,copies,rules\nc1>c2 c2>c3 "
            "c3>c1,3,0,P,true,,2,standard\n");
}

TEST(Theorem22, NamesTheTrueWinnerWhereverItApplies) {
  int applied = 0;
  std::vector<Position> boards;
  for (const TableRow& row : read_table("families.tsv"))
    boards.push_back(position_of(row.at("board")));
  for (unsigned seed = 0; seed < 300; ++seed) {
    Rng rng(seed);
    boards.emplace_back(random_board(rng, 3 + rng.below(6)));
  }
  for (const Position& position : boards) {
    for (const Involution& involution : find_involutions(position.board())) {
      if (!involution.winner || position.markable_edges() > 14) continue;
      ++applied;
      const PairingVerdict verdict = test_pairing(position, involution.mirror);
      EXPECT_TRUE(verdict.wins && !verdict.needs_care) << position.board().name();
      EXPECT_EQ(solve(position, {}).winner, involution.winner);
    }
  }
  EXPECT_GT(applied, 50);
  EXPECT_THAT(find_involutions(position_of("two-story-house").board()).at(0).obstacle,
              HasSubstr("3 edges"));
}

TEST(Pairings, AreFoundForLinsBoards) {
  for (const char* board : {"spokes:2,3,0", "spokes:3,3,2", "lollipop:5,3", "lock:6,3,3"}) {
    const Position position = position_of(board);
    const std::optional<Pairing> found = find_pairing(position);
    ASSERT_TRUE(found) << board;
    const PairingVerdict verdict = test_pairing(
        position, read_pairing(position.board(), pairing_text(position.board(), *found), "x"));
    EXPECT_TRUE(verdict.wins) << board;
    EXPECT_GE(3 * found->pairs.size(), position.markable_edges()) << board;
    EXPECT_EQ(verdict.player, solve(position, {}).winner) << board;
  }
}

TEST(Pairings, LinsOwnFailsOnTheSmallestLollipop) {
  const auto verdict = [](const char* board, const char* text) {
    return test_pairing(position_of(board), read_pairing(position_of(board).board(), text, "x"));
  };
  EXPECT_TRUE(verdict("lollipop:5,3", "mirror c1 c2 c3 c4 c5 c1\nmirror c1 s1 s2 s3").wins);
  const PairingVerdict lost = verdict("lollipop:3,3", "mirror c1 c2 c3 c1\nmirror c1 s1 s2 s3");
  EXPECT_FALSE(lost.wins);
  EXPECT_EQ(lost.player, Player::second);
  Position end = position_of("lollipop:3,3");
  for (const Move move : lost.refutation) end.play(move);
  EXPECT_EQ(solve(end, {}).winner, Player::first);
  EXPECT_THAT(error_of([&] { verdict("cycle:4", "mirror c1 c2 c3\npair c1:c2 c3:c4"); }),
              HasSubstr("x:2: the edge c1-c2 is named twice"));
}

TEST(TheTerminalGame, AnswersHintsAndUndoes) {
  const Outcome outcome =
      run_cycles("play square-with-diagonal", "hint\nad\nad\nundo\nundo\nac\nquit\n");
  EXPECT_EQ(outcome.code, 0);
  for (const char* said : {"Winning moves: c>a a>c", "cycles plays", "already marked",
                           "nothing to undo", "Played: a>c"}) {
    EXPECT_THAT(outcome.out, HasSubstr(said));
  }
  EXPECT_THAT(run_cycles("play cycle:3 --as second", "c2:c3\nc3:c2\nc3:c1\n").out,
              HasSubstr("the first player wins"));
}

}  // namespace
}  // namespace cycles::test
