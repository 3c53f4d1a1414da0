// Symmetries of the compiled rules: permutations of the darts that keep edges and patterns. They
// include the reversal of every arrow, and others that no drawing shows, such as reversing one
// component. Any subgroup is sound, so a huge group may simply be cut down.
#pragma once

#include <span>
#include <vector>

#include "base/keys.hpp"
#include "base/portable.hpp"
#include "board/automorphisms.hpp"
#include "board/patterns.hpp"

namespace cycles::detail {

/// A group lists all its elements in sorted order, so the identity is first.
using Group = std::vector<Permutation>;

/// `first`, then `second`.
Permutation product(const Permutation& second, const Permutation& first);
Permutation inverse(const Permutation& permutation);

Group trivial_group(std::size_t darts);

/// The group made by taking each generator in turn, unless that passes `max_order`.
Group generate(std::size_t darts, std::span<const Permutation> generators, std::size_t max_order);

struct Symmetries {
  std::vector<Permutation> generators;  ///< Reversal is the first, where it is a symmetry.
  double order = 1;  ///< The order is capped, since that of 171 legs is beyond a double.

  static constexpr double kHugeOrder = 1e300;
};

/// Patterns with different `colours`, if those are given, are not mapped to each other.
Symmetries find_symmetries(const CompiledRules& rules, std::span<const u32> colours = {});

/// Entry g * order + h is the index of "h, then g". The order is at most 256.
std::vector<u8> products_of(const Group& group);
/// The index of each element's inverse.
std::vector<u32> inverses_of(const Group& group);

/// These two functions renumber rules and permutations, so that dart d becomes `number[d]`.
CompiledRules renumbered(const CompiledRules& rules, const Permutation& number);
std::vector<Permutation> renumbered(std::span<const Permutation> elements,
                                    const Permutation& number);

/// Renumbers the darts in a way that depends on the game alone.
CompiledRules in_canonical_order(const CompiledRules& rules);

// Sets of edges, and how symmetries move them. The planners search these for a cut.

/// A set of compiled edges, one bit each.
using EdgeSet = u128;

/// Sets that hold each edge once.
using EdgePartition = std::vector<EdgeSet>;

EdgeSet edges_of(const Pattern& pattern);
EdgeSet image_of(EdgeSet edges, const Permutation& element);

EdgePartition single_edges(std::size_t edges);
/// Merges all the sets that meet `edges` into one.
void unite(EdgePartition& sets, EdgeSet edges);

/// The orbits of the edges under no symmetry, under all, and under subgroups with few generators
/// that have an orbit of at most `most` edges. A union of orbits is a half that the subgroup keeps.
std::vector<EdgePartition> orbit_partitions(std::size_t edges, const Group& symmetries,
                                            unsigned most);

}  // namespace cycles::detail
