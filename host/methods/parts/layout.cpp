#include "methods/parts/layout.hpp"

#include <algorithm>

namespace cycles::detail {
namespace {

/// The most shuffles that one canonical form may take.
constexpr std::size_t kMaxShuffles = 256;

/// Darts that each follow the one before through a vertex of degree 2.
using Path = std::vector<Dart>;

std::vector<Path> find_threads(const CompiledRules& rules) {
  // Only a vertex of degree 2 has both patterns alive on just two edges.
  std::vector<std::optional<Dart>> next(rules.moves.size());
  for (const Pattern& pattern : rules.patterns) {
    if (pattern.kind != PatternKind::vertex || pattern.darts.size() != 2) continue;
    const Dart a = pattern.darts[0];
    const Dart b = pattern.darts[1];
    const Pattern opposite{PatternKind::vertex, {reverse(a), reverse(b)}};
    if (rules.moves[a].to != rules.moves[b].to ||
        !std::ranges::binary_search(rules.patterns, opposite)) {
      continue;
    }
    next[a] = reverse(b);
    next[b] = reverse(a);
  }
  std::vector<Path> threads;
  std::vector<bool> taken(rules.edges());
  // A ring has no end to start from, and is cut where the second round enters it.
  for (const bool rings : {false, true}) {
    for (Dart start = 0; start < next.size(); ++start) {
      if (taken[edge_of(start)] || (!rings && next[reverse(start)])) continue;
      Path& thread = threads.emplace_back();
      for (std::optional dart = start; dart && !taken[edge_of(*dart)]; dart = next[*dart]) {
        taken[edge_of(*dart)] = true;
        thread.push_back(*dart);
      }
    }
  }
  return threads;
}

void renumber(PartsLayout& layout, const std::vector<Path>& threads) {
  Permutation number(layout.compiled.moves.size());
  Dart next = 0;
  layout.thread_edges.clear();
  for (const Path& thread : threads) {
    layout.thread_edges.push_back(static_cast<u32>(thread.size()));
    for (const Dart dart : thread) {
      number[dart] = next++;
      number[reverse(dart)] = next++;
    }
  }
  layout.compiled = renumbered(layout.compiled, number);
  layout.symmetries = renumbered(layout.symmetries, number);
}

/// The element with the longest cycle of edges, whose steps then are nearly one rotation.
const Permutation& longest_turn(const std::vector<Permutation>& elements) {
  return *std::ranges::max_element(elements, {}, [](const Permutation& element) {
    std::size_t longest = 0;
    for (Dart start = 0; start < element.size(); start += 2) {
      std::size_t length = 1;
      for (Dart dart = element[start]; edge_of(dart) != edge_of(start); dart = element[dart]) {
        ++length;
      }
      longest = std::max(longest, length);
    }
    return longest;
  });
}

/// The threads with each orbit together and directed alike, so that a symmetry moves many darts the
/// same distance.
std::vector<Path> threads_by_orbit(const PartsLayout& layout) {
  std::vector<Path> threads;
  std::vector<bool> taken(layout.edges());
  const Permutation& turn = longest_turn(layout.symmetries);
  const auto moved = [](Path path, const Permutation& element) {
    for (Dart& dart : path) dart = element[dart];
    return path;
  };
  const auto take_cycle = [&](Path path) {
    for (; !taken[edge_of(path.front())]; path = moved(path, turn)) {
      for (const Dart dart : path) taken[edge_of(dart)] = true;
      threads.push_back(path);
    }
  };
  Dart dart = 0;
  for (const u32 edges : layout.thread_edges) {
    Path path;
    for (; path.size() < edges; dart += 2) path.push_back(dart);
    std::size_t done = threads.size();
    take_cycle(path);
    for (; done < threads.size(); ++done) {
      for (const Permutation& element : layout.symmetries)
        take_cycle(moved(threads[done], element));
    }
  }
  return threads;
}

/// The generators and then their conjugates: from one swap of two legs, all such swaps.
std::vector<Permutation> some_elements(std::size_t darts,
                                       const std::vector<Permutation>& generators) {
  std::vector<Permutation> elements = trivial_group(darts);
  elements.insert(elements.end(), generators.begin(), generators.end());
  std::set<Permutation> seen(elements.begin(), elements.end());
  for (std::size_t i = 1; i < elements.size() && elements.size() < kMaxShuffles; ++i) {
    for (const Permutation& by : generators) {
      Permutation conjugate = product(by, product(elements[i], inverse(by)));
      if (seen.insert(conjugate).second) elements.push_back(std::move(conjugate));
    }
  }
  return elements;
}

/// A key descends by trying the elements in turn. With this many like legs, there is no room for
/// all their swaps. Those of neighbours are then listed there and back, so that one round carries a
/// leg any distance either way.
constexpr std::size_t kManyLegs = 48;

std::vector<Permutation> there_and_back(std::size_t darts,
                                        const std::vector<Permutation>& generators) {
  std::vector<Permutation> elements = trivial_group(darts);
  elements.insert(elements.end(), generators.begin(), generators.end());
  elements.insert(elements.end(), generators.rbegin(), generators.rend() - 1);
  return elements;
}

void add_symmetries(PartsLayout& layout) {
  // With joints in a colour of their own, threads map to threads, even where a ring was cut.
  const std::vector<bool> joints = joints_of(layout);
  std::vector<u32> colours;
  colours.reserve(layout.compiled.patterns.size());
  for (const Pattern& pattern : layout.compiled.patterns) {
    colours.push_back(is_at_joint(pattern, joints) ? 1 : 0);
  }
  const Symmetries found = find_symmetries(layout.compiled, colours);
  const std::size_t darts = layout.compiled.moves.size();
  layout.group_order = found.order;
  layout.only_generators = found.order > kMaxShuffles;
  layout.symmetries = !layout.only_generators ? generate(darts, found.generators, kMaxShuffles)
                      : found.generators.size() < kManyLegs
                          ? some_elements(darts, found.generators)
                          : there_and_back(darts, found.generators);
}

}  // namespace

std::vector<bool> joints_of(const PartsLayout& layout) {
  std::vector<bool> joints;
  for (const u32 edges : layout.thread_edges) {
    joints.insert(joints.end(), edges - 1, true);
    joints.push_back(false);
  }
  return joints;
}

bool is_at_joint(const Pattern& pattern, const std::vector<bool>& joints) {
  if (pattern.kind != PatternKind::vertex || pattern.darts.size() != 2) return false;
  return joints[edge_of(pattern.darts[0])] && pattern.darts[1] == reverse(pattern.darts[0]) + 2;
}

std::vector<EdgeRange> sorted_threads(const PartsLayout& layout) {
  constexpr u32 kShortest = 4;
  std::vector<bool> in_cell(layout.edges());
  for (const Pattern& pattern : layout.compiled.patterns) {
    if (pattern.kind != PatternKind::cell) continue;
    for (const Dart dart : pattern.darts) in_cell[edge_of(dart)] = true;
  }
  std::vector<EdgeRange> threads;
  EdgeId first = 0;
  for (const u32 edges : layout.thread_edges) {
    // Where positions split, only a cell holds the gaps of a thread together.
    const bool together = layout.rules.splitting != Splitting::always || in_cell[first];
    if (layout.sort_gaps && edges >= kShortest && together) threads.push_back({first, edges});
    first += edges;
  }
  return threads;
}

PartsLayout lay_out_parts(const CompiledRules& compiled, PartsRules rules, bool symmetry,
                          bool sort_gaps) {
  PartsLayout layout;
  layout.compiled = compiled;
  layout.rules = rules;
  layout.sort_gaps = sort_gaps && rules.normal_form;
  layout.symmetries = trivial_group(compiled.moves.size());
  renumber(layout, find_threads(compiled));
  if (!symmetry) return layout;
  add_symmetries(layout);
  renumber(layout, threads_by_orbit(layout));
  if (!layout.only_generators) std::ranges::sort(layout.symmetries);
  return layout;
}

}  // namespace cycles::detail
