// Sets of edges, and how symmetries move them. The planners search these for a cut.
#pragma once

#include <vector>

#include "base/keys.hpp"
#include "board/group.hpp"

namespace cycles::detail {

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
