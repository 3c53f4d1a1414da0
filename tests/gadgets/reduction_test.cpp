// The gadgets method, against the reference and against the other methods.
#include "cycles/report.hpp"
#include "support/program.hpp"
#include "support/random_boards.hpp"

namespace cycles::test {
namespace {

constexpr const char* kLongChain = "chain:c5,l3,c6,l4,c4,l5,c8,l3,c6,l2,c4,l5,c6,l3,c7";

/// Adds a polygon or two sticks, at one vertex or two. Most of them are heaps.
void hang_a_piece(Rng& rng, Board& board) {
  const VertexId first = rng.below(board.vertices().size());
  const VertexId second = rng.one_in(2) ? first : rng.below(board.vertices().size());
  const auto fresh = [&] {
    return board.add_vertex("h" + std::to_string(board.vertices().size()));
  };
  if (first == second && rng.one_in(3)) {
    const unsigned edges = 2 + rng.below(2);
    for (int stick = 0; stick < 2; ++stick) {
      Cell path{first};
      while (path.size() <= edges) path.push_back(fresh());
      board.add_path(path);
    }
    return;
  }
  Cell cell{first};
  for (const unsigned corners = rng.one_in(2) ? 4 : 3 + rng.below(4); cell.size() < corners;)
    cell.push_back(first != second && corners > 3 && cell.size() == corners / 2 ? second : fresh());
  board.add_cell(cell);
}

unsigned heaps_taken(const Result& result) {
  unsigned heaps = 0;
  for (const RunReport& run : result.runs) heaps += run.heaps;
  return heaps;
}

Position with_pieces(Rng& rng, unsigned edges, unsigned pieces) {
  Board board = random_board(rng, edges);
  while (pieces-- > 0) hang_a_piece(rng, board);
  return random_position(rng, Position(board), rng.one_in(2) ? 0 : rng.below(4));
}

TEST(TheGadgetsMethod, AgreesWithTheReference) {
  unsigned reduced = 0;
  const unsigned cases = thinned(150);
  for (unsigned seed = 0; seed < cases; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Rng rng(seed);
    const Position position = seed % 3 == 0 ? random_case(rng) : with_pieces(rng, 4, 1);
    Options options;
    options.method = Method::gadgets;
    options.rules = rng.one_in(2) ? Rules::standard : Rules::no_death;
    options.winner_only = rng.one_in(3);
    expect_reference_result(position, options);
    reduced += heaps_taken(solve(position, options)) > 0 ? 1 : 0;
  }
  EXPECT_GE(reduced, cases / 6);
}

TEST(TheGadgetsMethod, AgreesWithTheOthersWhereHeapsHangFromHeaps) {
  unsigned heaps = 0;
  const unsigned cases = thinned(90);
  for (unsigned seed = 200; seed < 200 + cases; ++seed) {
    Rng rng(seed);
    const Position position = with_pieces(rng, 3 + rng.below(5), 3);
    Options options;
    options.rules = Rules::no_death;
    options.winner_only = rng.one_in(2);
    options.reductions.gadgets = false;
    const Result expected = solve(position, options);
    EXPECT_EQ(heaps_taken(expected), 0);
    options.reductions.gadgets = true;
    options.method = Method::gadgets;
    const Result found = solve(position, options);
    SCOPED_TRACE(result_json(position, found, true));
    EXPECT_EQ(found.winner, expected.winner);
    EXPECT_EQ(found.nimber, expected.nimber);
    EXPECT_EQ(found.winning_moves, expected.winning_moves);
    heaps += heaps_taken(found);
  }
  EXPECT_GE(heaps, cases / 2);
}

TEST(TheGadgetsMethod, IsChosenForALongChainAndAgreesWithBlocks) {
  const Position chain = position_of(kLongChain);
  Options options;
  options.winner_only = true;
  const Result result = solve(chain, options);
  EXPECT_EQ(result.runs.at(0).method, Method::gadgets);
  EXPECT_EQ(result.winning_moves.size(), 50);
  // The first guess for blocks is terabytes here, so the planner must count before it refuses.
  options.reductions.gadgets = false;
  const Result without = solve(chain, options);
  EXPECT_EQ(without.runs.at(0).method, Method::blocks);
  EXPECT_EQ(without.winning_moves, result.winning_moves);
}

TEST(TheGadgetsMethod, GivesNoStandardNimberBesideACell) {
  // The two nimbers of this chain differ, so one that was added up from heaps would be wrong.
  const Position chain = position_of("chain:c3,l2,c4,l1,c5");
  Options options;
  options.reductions.gadgets = false;
  const Result expected = solve(chain, options);
  options = {};
  options.method = Method::gadgets;
  const Result found = solve(chain, options);
  EXPECT_EQ(found.nimber, expected.nimber);
  for (const RunReport& run : found.runs)
    EXPECT_EQ(run.method == Method::gadgets, run.rules == Rules::no_death);
}

TEST(TheGadgetsMethod, IsRefusedWhereNimbersDoNotAdd) {
  for (const auto& [arguments, cause] : std::map<std::string, std::string>{
           {"solve k4 --method gadgets --rules misere", "misère"},
           {"solve k4 --method gadgets --without gadgets", "opposite"},
           {"positions k4 --method gadgets", "every position"}}) {
    const Outcome outcome = run_cycles(arguments);
    EXPECT_EQ(outcome.code, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

class AWorkdirOfGadgets : public InFolder {};

TEST_F(AWorkdirOfGadgets, KeepsItsAnswer) {
  const std::string command =
      std::string("cycles solve ") + kLongChain + " --winner --workdir w --details";
  const Outcome first = shell(command);
  EXPECT_EQ(first.code, 0) << first.err;
  const Outcome again = shell(command);
  EXPECT_EQ(again.out.substr(0, again.out.find("Solved")),
            first.out.substr(0, first.out.find("Solved")));
  EXPECT_THAT(shell(command + " --json").out, HasSubstr(R"("recalled":true)"));
}

}  // namespace
}  // namespace cycles::test
