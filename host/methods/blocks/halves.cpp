#include "methods/blocks/halves.hpp"

#include <algorithm>
#include <cmath>

#include "methods/blocks/table_view.hpp"
#include "runtime/parallel.hpp"

namespace cycles::detail {
namespace {

/// A set of edges after the logarithm of its table's size, which is rounded so that like sets tie.
using ScoredSet = std::pair<long, EdgeSet>;

/// The best sets. Those that tie are mostly images of one another, and would crowd out the rest.
void keep_best(std::vector<ScoredSet>& beam, std::size_t width) {
  constexpr std::size_t kMostTied = 3;
  std::ranges::sort(beam);
  beam.erase(std::ranges::unique(beam).begin(), beam.end());
  std::vector<ScoredSet> kept;
  for (std::size_t i = 0; i < beam.size() && kept.size() < width; ++i) {
    if (i < kMostTied || beam[i - kMostTied].first != beam[i].first) kept.push_back(beam[i]);
  }
  beam = std::move(kept);
}

/// A beam search over unions of orbits, by their size.
std::vector<ScoredSet> best_unions(const EdgePartition& orbits, const SizeModel& model,
                                   HalfSearch search) {
  const auto scored = [&](EdgeSet edges) {
    return ScoredSet(std::lround(1e4 * model.log_entries(edges)), edges);
  };
  std::vector<std::vector<ScoredSet>> by_size(search.most_edges + 1);
  by_size[0].push_back(scored(0));
  std::vector<ScoredSet> found;
  for (unsigned size = 0; size <= search.most_edges; ++size) {
    std::vector<ScoredSet>& beam = by_size[size];
    keep_best(beam, search.beam_width);
    if (size >= search.least_edges) found.insert(found.end(), beam.begin(), beam.end());
    for (const auto& [score, edges] : beam) {
      for (const EdgeSet orbit : orbits) {
        const EdgeSet larger = edges | orbit;
        if (larger == edges || count_bits(larger) > search.most_edges) continue;
        by_size[count_bits(larger)].push_back(scored(larger));
      }
    }
  }
  return found;
}

std::size_t count_shared(const CompiledRules& rules, EdgeSet half) {
  return static_cast<std::size_t>(
      std::ranges::count_if(rules.patterns, [&](const Pattern& pattern) {
        const EdgeSet edges = edges_of(pattern);
        return (edges & half) != 0 && !is_subset(edges, half);
      }));
}

/// A symmetry halves the table only if it moves nearly every class of both halves. One that fixes
/// most of a half's darts, such as the swap of two leaves, would only repeat rows or columns.
bool stirs_both_halves(const Permutation& element, EdgeSet half) {
  std::array<int, 2> moved_less_fixed{};
  for (Dart dart = 0; dart < element.size(); dart += 2) {
    moved_less_fixed[(half >> edge_of(dart)) % 2 == 1 ? 1 : 0] += element[dart] != dart ? 1 : -1;
  }
  return std::ranges::min(moved_less_fixed) >= 0;
}

/// A group, as large as comes easily, whose other elements are all among these sorted ones.
Group group_within(const std::vector<Permutation>& allowed, std::size_t darts, std::size_t most) {
  Group group = trivial_group(darts);
  const Permutation identity = group.front();
  const auto is_allowed = [&](const Permutation& element) {
    return element == identity || std::ranges::binary_search(allowed, element);
  };
  std::vector<Permutation> generators;
  const auto try_to_add = [&](const Permutation& element) {
    const auto stays_allowed = [&](const Permutation& g) {
      return is_allowed(product(element, g));
    };
    if (2 * group.size() > most || std::ranges::binary_search(group, element) ||
        !std::ranges::all_of(group, stays_allowed)) {
      return;
    }
    generators.push_back(element);
    Group larger = generate(darts, generators, most);
    if (larger.size() > group.size() && std::ranges::all_of(larger, is_allowed)) {
      group = std::move(larger);
    } else {
      generators.pop_back();
    }
  };
  Permutation reversal = identity;
  for (Dart& dart : reversal) dart = reverse(dart);
  try_to_add(reversal);
  for (const Permutation& element : allowed) try_to_add(element);
  return group;
}

}  // namespace

std::vector<HalfCandidate> find_halves(const CompiledRules& rules, const Group& symmetries,
                                       const SizeModel& model, HalfSearch search) {
  const std::vector<EdgePartition> partitions =
      orbit_partitions(rules.edges(), symmetries, search.most_edges);
  std::vector<std::vector<ScoredSet>> unions(partitions.size());
  parallel_tasks(partitions.size(),
                 [&](u64 i) { unions[i] = best_unions(partitions[i], model, search); });
  std::set<ScoredSet> best_first;
  for (const std::vector<ScoredSet>& some : unions) best_first.insert(some.begin(), some.end());

  constexpr unsigned kEachSizeAndOrder = 2;
  // No symmetry makes up for a table that is larger than the best of its size by more than this.
  const long hopeless = std::lround(1e4 * std::log(2.0 * static_cast<double>(symmetries.size())));
  std::vector<HalfCandidate> halves;
  std::set<EdgeSet> seen;
  std::map<unsigned, long> best_score;
  std::map<std::pair<unsigned, std::size_t>, unsigned> taken;
  for (const auto& [score, edges] : best_first) {
    if (seen.contains(edges) || count_shared(rules, edges) > kMaxShared) continue;
    if (score > best_score.try_emplace(count_bits(edges), score).first->second + hopeless) continue;
    std::vector<Permutation> useful;
    for (const Permutation& element : symmetries) {
      const EdgeSet image = image_of(edges, element);
      seen.insert(image);
      if (image == edges && stirs_both_halves(element, edges)) useful.push_back(element);
    }
    if (taken[{count_bits(edges), useful.size()}]++ >= kEachSizeAndOrder) continue;
    Group group = group_within(useful, rules.moves.size(), kMaxSegments);
    halves.push_back({edges, std::move(group)});
  }
  return halves;
}

}  // namespace cycles::detail
