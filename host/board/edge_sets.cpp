#include "board/group.hpp"

#include <algorithm>

namespace cycles::detail {
namespace {

constexpr std::size_t kMaxPartitions = 24;

EdgePartition coarsened(EdgePartition orbits, const Permutation& element) {
  for (std::size_t i = 0; i < orbits.size(); ++i) {
    for (EdgeSet stray = 0; (stray = image_of(orbits[i], element) & ~orbits[i]) != 0;) {
      const auto other = std::ranges::find_if(orbits, [&](EdgeSet o) { return (o & stray) != 0; });
      orbits[i] |= *other;
      orbits.erase(other);  // Earlier orbits are closed, so this one comes later.
    }
  }
  std::ranges::sort(orbits);
  return orbits;
}

}  // namespace

EdgeSet edges_of(const Pattern& pattern) {
  EdgeSet edges = 0;
  for (const Dart dart : pattern.darts) edges |= EdgeSet{1} << edge_of(dart);
  return edges;
}

EdgeSet image_of(EdgeSet edges, const Permutation& element) {
  EdgeSet image = 0;
  for (; edges != 0; edges = without_lowest(edges)) {
    image |= EdgeSet{1} << edge_of(element[std::size_t{2} * lowest_index(edges)]);
  }
  return image;
}

EdgePartition single_edges(std::size_t edges) {
  EdgePartition singles;
  for (std::size_t edge = 0; edge < edges; ++edge) singles.push_back(EdgeSet{1} << edge);
  return singles;
}

void unite(EdgePartition& sets, EdgeSet edges) {
  for (const EdgeSet set : sets) edges |= (set & edges) != 0 ? set : 0;
  std::erase_if(sets, [&](EdgeSet set) { return is_subset(set, edges); });
  sets.push_back(edges);
}

std::vector<EdgePartition> orbit_partitions(std::size_t edges, const Group& symmetries,
                                            unsigned most) {
  std::vector<EdgePartition> found{single_edges(edges)};
  EdgePartition whole = found.front();
  for (const Permutation& element : symmetries) whole = coarsened(whole, element);
  if (whole != found.front()) found.push_back(whole);
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Permutation& element : symmetries) {
      if (found.size() >= kMaxPartitions) return found;
      EdgePartition next = coarsened(found[i], element);
      const bool usable =
          std::ranges::any_of(next, [&](EdgeSet o) { return count_bits(o) <= most; });
      if (usable && std::ranges::find(found, next) == found.end()) found.push_back(std::move(next));
    }
  }
  return found;
}

}  // namespace cycles::detail
