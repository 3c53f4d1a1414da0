#include "solver/blocks/cuts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/parallel.hpp"
#include "cycles/detail/block.hpp"

namespace cycles::detail {
namespace {

class CutWeigher {
 public:
  explicit CutWeigher(const CompiledRules& rules) {
    std::map<std::pair<EdgeSet, PatternKind>, unsigned> counts;
    for (const Pattern& pattern : rules.patterns) {
      ++counts[{edges_of(pattern), pattern.kind}];
    }
    for (const auto& [key, count] : counts) {
      // Short patterns forbid the most, so they cost the most to cut.
      const unsigned length = count_bits(key.first) - (key.second == PatternKind::cell ? 1 : 0);
      patterns_.push_back({key.first, count, count * (8 + 24 / std::max(1U, length))});
    }
  }

  /// Sums `measure(pattern)` over the shared patterns.
  template <class Measure>
  [[nodiscard]] unsigned sum(EdgeSet inner, Measure measure) const {
    unsigned total = 0;
    for (const Weighed& pattern : patterns_) {
      const EdgeSet here = pattern.edges & inner;
      total += here != 0 && here != pattern.edges ? measure(pattern) : 0;
    }
    return total;
  }

  [[nodiscard]] unsigned weight(EdgeSet inner) const {
    return sum(inner, [](const Weighed& pattern) { return pattern.weight; });
  }
  [[nodiscard]] unsigned shared(EdgeSet inner) const {
    return sum(inner, [](const Weighed& pattern) { return pattern.count; });
  }
  [[nodiscard]] unsigned private_edges(EdgeSet inner) const {
    EdgeSet touched = 0;
    for (const Weighed& pattern : patterns_)
      touched |= is_subset(pattern.edges, inner) ? 0 : pattern.edges;
    return count_bits(inner & ~touched);
  }

 private:
  struct Weighed {
    EdgeSet edges;
    unsigned count;
    unsigned weight;
  };
  std::vector<Weighed> patterns_;
};

using Weighted = std::pair<unsigned, EdgeSet>;

/// A beam search for light unions of orbits, by their size.
std::vector<Weighted> grow(const EdgePartition& orbits, const CutWeigher& weigher, unsigned least,
                           unsigned most, std::size_t width) {
  std::vector<std::vector<Weighted>> by_size(most + 1);
  by_size[0].emplace_back(0, 0);
  std::vector<Weighted> found;
  for (unsigned size = 0; size <= most; ++size) {
    std::vector<Weighted>& beam = by_size[size];
    std::ranges::sort(beam);
    beam.erase(std::ranges::unique(beam).begin(), beam.end());
    beam.resize(std::min(beam.size(), width));
    if (size >= least) found.insert(found.end(), beam.begin(), beam.end());
    for (const auto& [weight, inner] : beam) {
      for (const EdgeSet orbit : orbits) {
        const EdgeSet larger = inner | orbit;
        if (larger == inner || count_bits(larger) > most) continue;
        by_size[count_bits(larger)].emplace_back(weigher.weight(larger), larger);
      }
    }
  }
  return found;
}

}  // namespace

std::vector<Cut> find_cuts(const CompiledRules& rules, const Group& symmetries, unsigned least,
                           unsigned most, unsigned each) {
  const CutWeigher weigher(rules);
  const std::vector<EdgePartition> partitions = orbit_partitions(rules.edges(), symmetries, most);
  std::vector<std::vector<Weighted>> grown(partitions.size());
  parallel_tasks(partitions.size(), [&](u64 i) {
    grown[i] = grow(partitions[i], weigher, least, most, std::size_t{12} * each);
  });
  std::set<Weighted> lightest_first;
  for (const std::vector<Weighted>& some : grown) lightest_first.insert(some.begin(), some.end());

  std::vector<Cut> cuts;
  std::set<EdgeSet> seen;
  std::map<std::pair<unsigned, std::size_t>, unsigned> taken;
  std::vector<const Permutation*> keeping;
  for (const auto& [weight, inner] : lightest_first) {
    if (seen.contains(inner) || weigher.shared(inner) > kMaxShared) continue;
    keeping.clear();
    for (const Permutation& element : symmetries) {
      const EdgeSet image = image_of(inner, element);
      seen.insert(image);
      if (image == inner) keeping.push_back(&element);
    }
    if (taken[{count_bits(inner), keeping.size()}]++ >= each) continue;
    Group group;
    for (const Permutation* element : keeping) group.push_back(*element);
    if (group.size() > kMaxSegments) group = generate(rules.moves.size(), group, kMaxSegments);
    cuts.push_back({inner, std::move(group), weigher.private_edges(inner), weigher.shared(inner)});
  }
  return cuts;
}

}  // namespace cycles::detail
