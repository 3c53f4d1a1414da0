#include <numeric>

#include "methods/blocks/kernels.hpp"
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

using detail::Classes;
using detail::CompiledRules;

Classes glued(const CompiledRules& rules, Rules played, std::span<const EdgeId> order,
              detail::Gluer& gluer, detail::MemoryBudget& memory) {
  detail::Contacts contacts(rules, played, memory);
  for (const EdgeId edge : order) gluer.glue({gluer.outline(), contacts.add_edge(edge)});
  return gluer.take();
}

std::vector<EdgeId> first_edges(std::size_t count) {
  std::vector<EdgeId> edges(count);
  std::iota(edges.begin(), edges.end(), 0);
  return edges;
}

class Gluing : public ::testing::Test {
 protected:
  Classes on_cpu(const CompiledRules& rules, Rules played, std::span<const EdgeId> order) {
    return glued(rules, played, order,
                 *detail::cpu::make_gluer(detail::empty_piece(context.memory), context.memory),
                 context.memory);
  }

  detail::Context context{{}};
};

// With nothing left to see it, a whole board is a Nim heap, whose classes are the smaller heaps.
TEST_F(Gluing, MakesAWholeBoardItsNimHeap) {
  int checked = 0;
  for (const TableRow& row : read_table("families.tsv")) {
    const CompiledRules rules = detail::compile_rules(position_of(row.at("board")));
    if (rules.edges() > 13) continue;
    const Classes classes = on_cpu(rules, Rules::no_death, first_edges(rules.edges()));
    EXPECT_EQ(classes.options[classes.outline.roots.front()].size(), std::stoul(row.at("no_death")))
        << row.at("board");
    ++checked;
  }
  EXPECT_GT(checked, 40);
}

// The count is from a separate program. Listing the markings would give 3^16, or 43 million.
TEST_F(Gluing, FindsTheKnownClassesOfHalfAFan) {
  const CompiledRules rules = detail::compile_rules(position_of("fan:16"));
  EXPECT_EQ(on_cpu(rules, Rules::no_death, first_edges(16)).outline.size(), 104'035);
}

TEST_F(Gluing, FindsAsManyClassesInAnyOrder) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    Rng rng(seed);
    const CompiledRules rules = detail::compile_rules(Position(random_board(rng, 12)));
    std::vector<EdgeId> piece = shuffled(rng, first_edges(rules.edges()));
    piece.resize(std::min<std::size_t>(piece.size(), 8));
    const Rules played = kAllRules[seed % 3];
    const detail::Outline one = on_cpu(rules, played, piece).outline;
    const detail::Outline other = on_cpu(rules, played, shuffled(rng, piece)).outline;
    EXPECT_EQ(one.size(), other.size()) << "seed " << seed;
    EXPECT_EQ(one.options, other.options) << "seed " << seed;
  }
}

// So many classes that some of their 32-bit hashes are equal, which must not merge them.
TEST_F(Gluing, NumbersClassesAlikeBySortingAndByHashing) {
  const CompiledRules rules = detail::compile_rules(position_of("fan:16"));
  const std::vector<EdgeId> order = first_edges(17);
  const Classes hashed = on_cpu(rules, Rules::no_death, order);
  std::vector<std::uint32_t> hashes;
  const detail::ListsView options = hashed.options.view(detail::OnHost{});
  for (std::uint32_t c = 0; c < hashed.outline.size(); ++c) {
    hashes.push_back(detail::hash_signature(hashed.contacts[c], options[c]));
  }
  std::ranges::sort(hashes);
  EXPECT_NE(std::ranges::adjacent_find(hashes), hashes.end());

  const Classes sorted =
      glued(rules, Rules::no_death, order,
            *detail::thrust_host::make_gluer(detail::empty_piece(context.memory), context),
            context.memory);
  EXPECT_EQ(sorted.outline.roots, hashed.outline.roots);
  EXPECT_EQ(sorted.outline.level_starts, hashed.outline.level_starts);
  EXPECT_TRUE(std::ranges::equal(sorted.contacts, hashed.contacts));
  EXPECT_TRUE(std::ranges::equal(sorted.options.starts, hashed.options.starts));
  EXPECT_TRUE(std::ranges::equal(sorted.options.items, hashed.options.items));
}

}  // namespace
}  // namespace cycles::test
