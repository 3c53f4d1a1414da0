// Every fast path against the reference solver, on seeded random boards and positions.
#include <hwy/targets.h>

#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

/// Runs `count` cases, each under every rule set, with options that `vary` may change.
template <class Vary>
void check_cases(unsigned first_seed, unsigned count, Options base, Vary vary) {
  base.method = Method::blocks;
  for (unsigned seed = first_seed; seed < first_seed + count; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Dice dice(seed);
    const Position position = random_case(dice);
    for (const Rules rules : kAllRules) {
      Options options = base;
      options.rules = rules;
      vary(dice, options);
      expect_reference_result(position, options);
    }
  }
}

class Properties : public OnBackend {};
CYCLES_ON_EVERY_BACKEND(Properties);

TEST_P(Properties, DefaultOptions) {
  check_cases(1000, 120, options(), [](Dice&, Options&) {});
}

TEST_P(Properties, EachReductionOnAndOff) {
  for (unsigned off = 1; off < 16; ++off) {
    check_cases(2000 + 10 * off, 10, options(), [&](Dice&, Options& varied) {
      varied.reductions = {(off & 1) == 0, (off & 2) == 0, (off & 4) == 0, (off & 8) == 0};
    });
  }
}

TEST_P(Properties, EveryBlockSize) {
  for (unsigned inner = 0; inner <= 9; ++inner) {
    check_cases(3000 + 20 * inner, 12, options(),
                [&](Dice&, Options& varied) { varied.inner_edges = inner; });
  }
}

TEST_P(Properties, TinyBatches) {
  check_cases(4000, 40, options(), [](Dice& dice, Options& varied) {
    varied.batch = 1 + dice.below(7);
    varied.threads = 1 + dice.below(3);
  });
}

TEST_P(Properties, WideKeys) {
  check_cases(5000, 50, options(), [](Dice& dice, Options& varied) {
    varied.key_bits = 128;
    varied.inner_edges = dice.below(6);
  });
}

TEST_P(Properties, RetrogradeOnTheHost) {
  check_cases(6000, 30, options(), [](Dice& dice, Options& varied) {
    varied.retrograde = Retrograde::host;
    varied.winner_only = dice.one_in(2);
  });
}

TEST(SimdTargets, AgreeWithTheReferenceAndEachOther) {
  Options options;
  options.backend = Backend::cpu;
  options.method = Method::blocks;
  options.digests = true;
  const Position large = position_of("house:5");
  const Result expected = solve(large, options);
  const auto targets = hwy::SupportedAndGeneratedTargets();
  ASSERT_FALSE(targets.empty());
  for (const auto target : targets) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check_cases(7000, 25, options, [](Dice& dice, Options& varied) {
      varied.key_bits = dice.one_in(2) ? 64 : 128;
      varied.inner_edges = dice.below(8);
    });
    const Result found = solve(large, options);
    EXPECT_TRUE(std::ranges::equal(found.runs, expected.runs, {}, &RunReport::digests,
                                   &RunReport::digests));
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(RandomCases, CoverTheKindsOfBoardAndPosition) {
  std::map<std::string, int> seen;
  for (unsigned seed = 1000; seed < 1120; ++seed) {
    Dice dice(seed);
    const Position position = random_case(dice);
    const Board& board = position.board();
    seen["disconnected"] += board.vertices().size() + cycle_rank(board) > board.edges().size() + 1;
    seen["free vertex"] += std::ranges::any_of(board.vertices(), &Vertex::free);
    seen["rogue edge"] += position.markable_edges() < board.edges().size();
    seen["three cells"] += board.cells().size() >= 3;
    seen["no cell"] += board.cells().empty();
    seen["threat"] += position.can_complete_cell();
  }
  for (const auto& [kind, count] : seen) EXPECT_GE(count, 3) << kind;
}

}  // namespace
}  // namespace cycles::test
