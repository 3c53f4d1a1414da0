#include "board/group.hpp"

#include <algorithm>
#include <numeric>

namespace cycles::detail {
namespace {

std::optional<std::set<Permutation>> closure(std::set<Permutation> elements,
                                             const std::vector<Permutation>& generators,
                                             std::size_t max_order) {
  std::vector<Permutation> fresh(elements.begin(), elements.end());
  while (!fresh.empty()) {
    const Permutation element = std::move(fresh.back());
    fresh.pop_back();
    for (const Permutation& generator : generators) {
      Permutation next = product(generator, element);
      if (!elements.insert(next).second) continue;
      if (elements.size() > max_order) return std::nullopt;
      fresh.push_back(std::move(next));
    }
  }
  return elements;
}

bool has_reversal(const CompiledRules& rules) {
  return std::ranges::all_of(rules.patterns, [&](Pattern pattern) {
    for (Dart& dart : pattern.darts) dart = reverse(dart);
    return std::ranges::binary_search(rules.patterns, pattern);
  });
}

/// The first nodes of the graph are the darts.
ColouredGraph graph_of(const CompiledRules& rules, std::span<const u32> colours) {
  const auto darts = static_cast<Dart>(rules.moves.size());
  ColouredGraph graph;
  for (Dart dart = 0; dart < darts; ++dart) graph.add_node(0);
  for (Dart dart = 0; dart < darts; dart += 2) graph.join(dart, reverse(dart));
  for (std::size_t p = 0; p < rules.patterns.size(); ++p) {
    const Pattern& pattern = rules.patterns[p];
    const u32 node =
        graph.add_node(1 + static_cast<u32>(pattern.kind) + 2 * (colours.empty() ? 0 : colours[p]));
    for (const Dart dart : pattern.darts) graph.join(node, dart);
  }
  return graph;
}

}  // namespace

Permutation product(const Permutation& second, const Permutation& first) {
  Permutation both(first.size());
  for (std::size_t i = 0; i < first.size(); ++i) both[i] = second[first[i]];
  return both;
}

Permutation inverse(const Permutation& permutation) {
  Permutation back(permutation.size());
  for (u32 i = 0; i < permutation.size(); ++i) back[permutation[i]] = i;
  return back;
}

Group trivial_group(std::size_t darts) {
  Permutation identity(darts);
  std::iota(identity.begin(), identity.end(), 0);
  return {identity};
}

Group generate(std::size_t darts, std::span<const Permutation> generators, std::size_t max_order) {
  std::set<Permutation> elements{trivial_group(darts).front()};
  std::vector<Permutation> taken;
  for (const Permutation& generator : generators) {
    if (2 * elements.size() > max_order) break;
    if (elements.contains(generator)) continue;
    taken.push_back(generator);
    if (auto larger = closure(elements, taken, max_order)) {
      elements = std::move(*larger);
    } else {
      taken.pop_back();
    }
  }
  return {elements.begin(), elements.end()};
}

Symmetries find_symmetries(const CompiledRules& rules, std::span<const u32> colours) {
  const auto darts = static_cast<Dart>(rules.moves.size());
  auto [generators, factors, spent] = find_automorphisms(graph_of(rules, colours), darts);
  // Reversal moves every state and keeps every set of edges, so no cut-down group should lose it.
  if (has_reversal(rules)) {
    Permutation reversal(darts);
    for (Dart dart = 0; dart < darts; ++dart) reversal[dart] = reverse(dart);
    generators.insert(generators.begin(), reversal);
  }
  return {std::move(generators),
          std::min(std::accumulate(factors.begin(), factors.end(), 1.0, std::multiplies{}),
                   Symmetries::kHugeOrder)};
}

std::vector<u32> inverses_of(const Group& group) {
  std::vector<u32> inverses;
  for (const Permutation& element : group) {
    inverses.push_back(
        static_cast<u32>(std::ranges::lower_bound(group, inverse(element)) - group.begin()));
  }
  return inverses;
}

std::vector<u8> products_of(const Group& group) {
  std::vector<u8> products;
  for (const Permutation& second : group) {
    for (const Permutation& first : group) {
      products.push_back(
          static_cast<u8>(std::ranges::lower_bound(group, product(second, first)) - group.begin()));
    }
  }
  return products;
}

CompiledRules renumbered(const CompiledRules& rules, const Permutation& number) {
  CompiledRules result = rules;
  for (Dart dart = 0; dart < number.size(); ++dart) result.moves[number[dart]] = rules.moves[dart];
  for (Pattern& pattern : result.patterns) {
    for (Dart& dart : pattern.darts) dart = number[dart];
    std::ranges::sort(pattern.darts);
  }
  std::ranges::sort(result.patterns);
  return result;
}

CompiledRules in_canonical_order(const CompiledRules& rules) {
  const std::vector<u32> order = canonical_order(graph_of(rules, {}));
  const auto darts = static_cast<Dart>(rules.moves.size());
  Permutation number(darts, darts);
  Dart next = 0;
  for (const Dart dart : std::span(order).first(darts)) {
    if (number[dart] != darts) continue;
    number[dart] = next++;
    number[reverse(dart)] = next++;
  }
  return renumbered(rules, number);
}

std::vector<Permutation> renumbered(std::span<const Permutation> elements,
                                    const Permutation& number) {
  const Permutation old = inverse(number);
  std::vector<Permutation> result;
  for (const Permutation& element : elements)
    result.push_back(product(number, product(element, old)));
  return result;
}

}  // namespace cycles::detail
