#include "board/group.hpp"
#include "methods/blocks/plan.hpp"
#include "runtime/parallel.hpp"
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

using detail::BlocksPlan;
using detail::EdgeSet;
using detail::TableLayout;

/// Any cut, good or bad, with every symmetry that keeps it, and any order of gluing. The cut is a
/// union of orbits, or hardly any would have a symmetry beside reversal.
TableLayout random_layout(Rng& rng, const Position& position) {
  TableLayout plan{detail::compile_rules(position), {}, {}, {}, !rng.one_in(4)};
  const std::size_t edges = plan.rules.edges();
  const detail::Group all = detail::generate(2 * edges, find_symmetries(plan.rules).generators, 64);
  const auto partitions = detail::orbit_partitions(edges, all, static_cast<unsigned>(edges));
  EdgeSet inner = 0;
  for (const EdgeSet orbit : partitions[rng.below(partitions.size())]) {
    inner |= rng.one_in(2) ? orbit : 0;
  }
  std::ranges::copy_if(all, std::back_inserter(plan.group), [&](const auto& element) {
    return detail::image_of(inner, element) == inner;
  });
  for (EdgeId edge = 0; edge < edges; ++edge) {
    ((inner >> edge) % 2 == 1 ? plan.inner : plan.outer).push_back(edge);
  }
  plan.inner = shuffled(rng, plan.inner);
  plan.outer = shuffled(rng, plan.outer);
  return plan;
}

BlocksPlan random_plan(Rng& rng, const Position& position, Rules played) {
  BlocksPlan plan({played, 1U << rng.below(4)}, random_layout(rng, position));
  plan.retention = {.piece_states = rng.one_in(2) ? 512 : 1 + rng.below(20),
                    .digests = rng.one_in(4)};
  return plan;
}

/// Checks the value of the position, and that after each move that leaves a position.
void expect_reference_values(const Position& position, const BlocksPlan& plan,
                             const Options& options) {
  detail::Context context(options);
  detail::Answer found;
  detail::with_threads(context.options.threads, [&] {
    const bool on_cpu = options.backend == Backend::cpu;
    found = plan.start({{options.backend, on_cpu ? Retrograde::host : Retrograde::device}, context})
                ->finish();
  });
  EXPECT_THAT(context.notes, IsEmpty());

  Options plain;
  plain.rules = plan.question.rules;
  plain.method = Method::reference;
  Solution reference(plain);
  const auto expect = [&](detail::Bound bound, unsigned nimber) {
    EXPECT_EQ(bound.value, std::min(nimber, plan.question.cap));
    EXPECT_EQ(bound.exact, nimber < plan.question.cap);
  };
  expect(found.root, reference.nimber(position).value());
  for (const Move move : position.legal_moves()) {
    const Position after = position.after(move);
    const std::optional<unsigned> nimber = reference.nimber(after);
    if (after.cell_completed() || !nimber) continue;
    const auto child =
        std::ranges::find(found.children, move, &std::pair<Move, detail::Bound>::first);
    ASSERT_NE(child, found.children.end());
    expect(child->second, *nimber);
  }
}

class ClassTable : public OnBackend {};
CYCLES_ON_EVERY_BACKEND(ClassTable);

TEST_P(ClassTable, AgreesWithTheReferenceForAnyCutAndOrderOfGluing) {
  unsigned checked = 0;
  for (unsigned seed = 9000; seed < 9000 + cases(200); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Rng rng(seed);
    const Position position = random_case(rng);
    for (const Rules rules : kAllRules) {
      if (position.finished() || (rules == Rules::no_death && position.can_complete_cell()))
        continue;
      Options varied = options(rules);
      varied.threads = 1 + rng.below(4);
      varied.batch = rng.one_in(2) && GetParam() != Backend::cuda ? 1 + rng.below(20) : 0;
      varied.bands = 1 + rng.below(4);
      expect_reference_values(position, random_plan(rng, position, rules), varied);
      ++checked;
    }
  }
  EXPECT_GT(checked, 2 * cases(200));
}

TEST_P(ClassTable, AgreesWithTheReferenceUnderLargeGroups) {
  std::size_t largest = 0;
  for (unsigned seed = 0; seed < cases(12); ++seed) {
    for (const char* board :
         {"k4", "prism:3", "cycle:9", "wheel:4", "spokes:2,2,2", "theta:3,3,3"}) {
      SCOPED_TRACE(std::string(board) + ", seed " + std::to_string(seed));
      Rng rng(seed);
      const Position position = position_of(board);
      const BlocksPlan plan = random_plan(rng, position, kAllRules[(seed + 2) % 3]);
      largest = std::max(largest, plan.layout().group.size());
      Options varied = options();
      varied.bands = 1 + seed % 2;
      expect_reference_values(position, plan, varied);
    }
  }
  EXPECT_GE(largest, 12);
}

Result with_digests(const char* board, Options options) {
  options.method = Method::blocks;
  options.digests = true;
  return solve(position_of(board), options);
}

void expect_same_digests(const Result& found, const Result& expected) {
  EXPECT_TRUE(
      std::ranges::equal(found.runs, expected.runs, {}, &RunReport::digests, &RunReport::digests));
}

// These have several slices, several batches in a level, and rows that share a slot.
TEST_P(ClassTable, HasTheSameDigestsForEveryThreadCountBatchBandsAndPlacement) {
  for (const auto& [board, rules] : {std::pair{"fan:9", Rules::standard},
                                     {"fan:12", Rules::no_death},
                                     {"grid:2x3", Rules::misere}}) {
    Options plain = options(rules);
    plain.winner_only = rules == Rules::no_death;
    plain.backend = Backend::cpu;
    plain.threads = 1;
    const Result expected = with_digests(board, plain);
    for (const unsigned threads : {1U, 2U, 5U}) {
      SCOPED_TRACE(std::string(board) + ", threads: " + std::to_string(threads));
      Options varied = options(rules);
      varied.winner_only = plain.winner_only;
      varied.bands = threads == 2 ? 1 : 3;
      varied.threads = threads;
      varied.retrograde = threads == 1 ? Retrograde::host : Retrograde::device;
      varied.batch = threads == 5 ? 100 : 0;
      expect_same_digests(with_digests(board, varied), expected);
    }
  }
}

TEST_P(ClassTable, GoesInBandsOrToTheCpuIfItDoesNotFitTheDevice) {
  Options small = options();
  small.winner_only = true;
  const Result expected = with_digests("fan:13", small);
  EXPECT_THAT(expected.notes, IsEmpty());
  EXPECT_EQ(expected.runs.at(0).bands, 1);
  const bool on_device = GetParam() != Backend::cpu;

  small.gpu_memory = 6 << 20;
  const Result streamed = with_digests("fan:13", small);
  expect_same_digests(streamed, expected);
  EXPECT_EQ(streamed.runs.at(0).retrograde, expected.runs[0].retrograde);
  EXPECT_EQ(streamed.runs[0].bands > 1, on_device);

  small.gpu_memory = 100 << 10;
  const Result moved = with_digests("fan:13", small);
  expect_same_digests(moved, expected);
  EXPECT_EQ(moved.backend, Backend::cpu);
  EXPECT_EQ(moved.notes.size(), on_device ? 2 : 0);
  EXPECT_THAT(moved.notes, ::testing::Each(HasSubstr("device memory")));
}

TEST_P(ClassTable, PassesTheHaloOfSeveralBatchesInOneFill) {
  Options asked = options(Rules::misere);
  asked.winner_only = true;
  asked.method = Method::blocks;
  asked.inner_edges = 7;
  const Result expected = solve(position_of("fan:10"), asked);
  asked.bands = 3;
  const Result found = solve(position_of("fan:10"), asked);
  EXPECT_EQ(found.runs.at(0).bands, 3);
  EXPECT_EQ(found.winning_moves, expected.winning_moves);
}

TEST(ClassTableDigests, DependOnTheValues) {
  Options options;
  options.winner_only = true;
  options.inner_edges = 1;
  const RunReport normal = with_digests("line:2", options).runs.at(0);
  options.rules = Rules::misere;
  const RunReport misere = with_digests("line:2", options).runs.at(0);
  ASSERT_EQ(normal.states, misere.states);
  EXPECT_NE(normal.digests.back().hash, misere.digests.back().hash);
}

}  // namespace
}  // namespace cycles::test
