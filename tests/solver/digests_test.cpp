// Digests of blocks with listed rows. tests/methods/blocks has those of the table of classes.
#include <set>

#include "solver/self_check.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

using Digests = std::vector<std::vector<LevelDigest>>;

Digests digests_of(const std::string& board, Options options) {
  options.method = Method::blocks;
  options.reductions.glue = false;
  options.digests = true;
  Digests all;
  for (const RunReport& run : solve(position_of(board), options).runs) all.push_back(run.digests);
  return all;
}

Digests on_one_core(const std::string& board, Rules rules) {
  Options options;
  options.rules = rules;
  options.backend = Backend::cpu;
  options.threads = 1;
  return digests_of(board, options);
}

class Digest : public OnBackend {};
CYCLES_ON_EVERY_BACKEND(Digest);

TEST_P(Digest, IsTheSameForEveryThreadCountKeyWidthAndPlacement) {
  for (const char* board : {"grid:2x3", "prism:5", "fan:7"}) {
    for (const Rules rules : kAllRules) {
      const Digests expected = on_one_core(board, rules);
      for (const unsigned threads : {1U, 2U, 5U}) {
        Options varied = options(rules);
        varied.threads = threads;
        varied.key_bits = threads == 2 ? 128 : 64;
        varied.retrograde = threads == 1 ? Retrograde::host : Retrograde::device;
        varied.batch = threads == 5 ? 100 : 0;
        EXPECT_EQ(digests_of(board, varied), expected) << board << ", " << threads << " threads";
      }
    }
  }
}

TEST_P(Digest, IsTheSameWhenLevelsDoNotFitTheDevice) {
  for (const Rules rules : kAllRules) {
    Options small = options(rules);
    small.inner_edges = 6;
    Options plain = small;
    plain.backend = Backend::cpu;
    const Digests expected = digests_of("grid:2x3", plain);
    // From every level streamed in many slices, through a mix, to every level resident.
    for (const unsigned kibibytes : {200U, 700U, 2000U, 20000U}) {
      small.gpu_memory = std::uint64_t{kibibytes} << 10;
      EXPECT_EQ(digests_of("grid:2x3", small), expected) << kibibytes << " KiB";
    }
  }
}

// More rows than any card's shared memory holds, so a GPU takes its scratch from global memory.
TEST_P(Digest, IsTheSameForTheLargestBlocks) {
  Board board = position_of("lollipop:9,3").board();
  for (VertexId vertex = 0; vertex < board.vertices().size(); ++vertex) board.set_free(vertex);
  Options large = options();
  large.method = Method::blocks;
  large.digests = true;
  large.winner_only = true;
  large.inner_edges = 10;
  large.reductions = {
      .symmetry = false, .normal_form = false, .death_moves = false, .merge = false};
  const RunReport found = solve(Position(board), large).runs.at(0);
  large.backend = Backend::cpu;
  large.threads = 1;
  EXPECT_EQ(found.digests, solve(Position(board), large).runs.at(0).digests);
  EXPECT_GT(8 * found.value_bytes, 57000);
}

TEST_P(Digest, PassesTheCheckThatAutoMakes) {
  EXPECT_EQ(detail::find_fault(GetParam()), std::nullopt);
}

TEST(DigestOfALevel, DependsOnTheValuesAndNotOnlyTheKeys) {
  Options options;
  options.winner_only = true;
  options.inner_edges = 0;
  const Digests normal = digests_of("line:6", options);
  options.rules = Rules::misere;
  const Digests misere = digests_of("line:6", options);
  ASSERT_EQ(normal[0].size(), 7);
  for (std::size_t level = 0; level < 7; ++level) {
    EXPECT_EQ(normal[0][level].states, misere[0][level].states);
  }
  EXPECT_NE(normal[0].back().hash, misere[0].back().hash);
}

}  // namespace
}  // namespace cycles::test
