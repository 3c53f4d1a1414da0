#include "board/symmetry_tables.hpp"

#include <algorithm>
#include <numeric>

namespace cycles::detail {
namespace {

/// Mirroring a key costs about as much as this many rotations.
constexpr std::size_t kMirrorCost = 6;

template <class Key>
struct Recipe {
  bool mirror = false;
  std::map<u32, Key> by_distance;

  [[nodiscard]] std::size_t cost() const { return by_distance.size() + (mirror ? kMirrorCost : 0); }
};

template <class Key>
Recipe<Key> cheapest_recipe(const Permutation& permutation) {
  constexpr u32 kBits = kKeyBits<Key>;
  const auto recipe = [&](bool mirror) {
    Recipe<Key> made{mirror, {}};
    for (u32 dart = 0; dart < permutation.size(); ++dart) {
      const u32 from = mirror ? kBits - 1 - dart : dart;
      made.by_distance[(permutation[dart] + kBits - from) % kBits] |= Key{1} << from;
    }
    return made;
  };
  Recipe<Key> plain = recipe(false);
  if (plain.cost() <= kMirrorCost + 1) return plain;
  Recipe<Key> mirrored = recipe(true);
  return mirrored.cost() < plain.cost() ? mirrored : plain;
}

}  // namespace

template <class Key>
void SymmetryTables<Key>::add(const Permutation& permutation, bool chained) {
  const Recipe<Key> recipe = cheapest_recipe<Key>(permutation);
  const auto first = static_cast<u32>(rotations_.size());
  if (permutation.empty()) rotations_.push_back({0, 0});
  for (const auto& [distance, bits] : recipe.by_distance) rotations_.push_back({bits, distance});
  bool turns = false;
  for (Dart dart = 0; dart + 2 < permutation.size(); dart += 2) {
    turns = turns || edge_of(permutation[dart + 2]) + 1 == edge_of(permutation[dart]);
  }
  shuffles_.push_back({first, static_cast<u32>(rotations_.size()), recipe.mirror, turns, chained});
}

template <class Key>
SymmetryTables<Key> SymmetryTables<Key>::each(std::span<const Permutation> elements) {
  SymmetryTables tables;
  for (const Permutation& element : elements) tables.add(element, false);
  return tables;
}

template <class Key>
SymmetryTables<Key> SymmetryTables<Key>::walk(const Group& group) {
  std::vector<std::size_t> costs;
  for (const Permutation& element : group) costs.push_back(cheapest_recipe<Key>(element).cost());
  std::vector<std::size_t> steps(group.size());
  std::iota(steps.begin(), steps.end(), 0);
  std::ranges::stable_sort(steps, {}, [&](std::size_t step) { return costs[step]; });

  SymmetryTables tables;
  tables.add(group.front(), false);
  std::vector<bool> seen(group.size());
  seen[0] = true;
  for (std::size_t at = 0; tables.shuffles_.size() < group.size();) {
    // The cheapest step that leads somewhere new, from here or from the start.
    for (const std::size_t step : steps) {
      const auto next = static_cast<std::size_t>(
          std::ranges::lower_bound(group, product(group[step], group[at])) - group.begin());
      if (seen[next] && seen[step]) continue;
      tables.add(group[step], !seen[next]);
      at = seen[next] ? step : next;
      seen[at] = true;
      break;
    }
  }
  return tables;
}

#define CYCLES_INSTANTIATE(Key) template class SymmetryTables<Key>;
CYCLES_FOR_EACH_KEY(CYCLES_INSTANTIATE)
#undef CYCLES_INSTANTIATE

}  // namespace cycles::detail
