// Every fast path against the reference solver, on seeded random boards and positions.
#include <hwy/targets.h>

#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

/// Runs `count` cases, each under every rule set, with options that `vary` may change. Unless a
/// method is given, it takes both.
template <class Vary>
void check_cases(unsigned first_seed, unsigned count, const Options& base, Vary vary) {
  for (unsigned seed = first_seed; seed < first_seed + count; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Rng rng(seed);
    const Position position = random_case(rng);
    for (const Rules rules : kAllRules) {
      Options options = base;
      options.rules = rules;
      vary(rng, options);
      for (const Method method : {Method::blocks, Method::parts}) {
        options.method = method;
        if (base.method == Method::automatic || base.method == method)
          expect_reference_result(position, options);
      }
    }
  }
}

class Properties : public OnBackend {};
CYCLES_ON_EVERY_BACKEND(Properties);

TEST_P(Properties, DefaultOptions) {
  check_cases(1000, cases(120), options(), [](Rng&, Options&) {});
}

TEST_P(Properties, EachReductionOnAndOff) {
  for (unsigned off = 1; off < 64; off += GetParam() == Backend::cuda ? 5 : 1) {
    check_cases(2000 + 10 * off, cases(3), options(), [&](Rng&, Options& varied) {
      const auto on = [&](unsigned bit) { return (off >> bit) % 2 == 0; };
      varied.reductions = {on(0), on(1), on(2), on(3), on(4), on(5), true};
    });
  }
}

TEST_P(Properties, EveryBlockSize) {
  Options blocks = options();
  blocks.method = Method::blocks;
  for (unsigned inner = 0; inner <= 9; ++inner) {
    check_cases(3000 + 20 * inner, cases(12), blocks,
                [&](Rng&, Options& varied) { varied.inner_edges = inner; });
  }
}

TEST_P(Properties, TinyBatches) {
  check_cases(4000, cases(40), options(), [](Rng& rng, Options& varied) {
    varied.batch = 1 + rng.below(7);
    varied.threads = 1 + rng.below(3);
  });
}

TEST_P(Properties, WideKeys) {
  check_cases(5000, cases(50), options(), [](Rng& rng, Options& varied) {
    varied.key_bits = 128U << rng.below(3);
    varied.inner_edges = rng.below(6);
  });
}

TEST_P(Properties, RetrogradeOnTheHost) {
  check_cases(6000, cases(30), options(), [](Rng& rng, Options& varied) {
    varied.retrograde = Retrograde::host;
    varied.winner_only = rng.one_in(2);
  });
}

TEST(SimdTargets, AgreeWithTheReferenceAndEachOther) {
  Options options;
  options.backend = Backend::cpu;
  options.digests = true;
  const auto digests = [&] {
    std::vector<std::vector<LevelDigest>> all;
    for (const auto& [board, method] : {std::pair{"fan:11", Method::blocks},
                                        {"wheel:6", Method::parts},
                                        {"theta:3,4,5", Method::parts}}) {
      Options fixed = options;
      fixed.method = method;
      for (const RunReport& run : solve(position_of(board), fixed).runs) all.push_back(run.digests);
    }
    return all;
  };
  const auto expected = digests();
  const auto targets = hwy::SupportedAndGeneratedTargets();
  ASSERT_FALSE(targets.empty());
  for (const auto target : targets) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check_cases(7000, thinned(40), options, [](Rng& rng, Options& varied) {
      varied.key_bits = 64U << rng.below(4);
      varied.inner_edges = rng.below(8);
    });
    EXPECT_EQ(digests(), expected);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(RandomCases, CoverTheKindsOfBoardAndPosition) {
  std::map<std::string, int> seen;
  for (unsigned seed = 1000; seed < 1120; ++seed) {
    Rng rng(seed);
    const Position position = random_case(rng);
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
