#include "solver/blocks/split.hpp"

#include <algorithm>
#include <limits>

namespace cycles::detail {
namespace {

constexpr Dart kUnnumbered = std::numeric_limits<Dart>::max();

/// New numbers for the darts. Each orbit of edges is kept together and directed alike, so that a
/// symmetry moves many darts the same distance and needs few rotations.
Permutation renumbering(const Group& group, std::size_t darts, EdgeSet inner) {
  Permutation number(darts, kUnnumbered);
  Dart next = 0;
  for (const EdgeSet side : {~inner, inner}) {
    for (Dart dart = 0; dart < darts; dart += 2) {
      if ((side >> edge_of(dart)) % 2 == 0) continue;
      for (const Permutation& element : group) {
        if (number[element[dart]] != kUnnumbered) continue;
        number[element[dart]] = next++;
        number[reverse(element[dart])] = next++;
      }
    }
  }
  return number;
}

}  // namespace

Split make_split(const CompiledRules& rules, const Group& group, EdgeSet inner) {
  const Permutation number = renumbering(group, rules.moves.size(), inner);
  Split split{renumbered(rules, number), renumbered(group, number),
              static_cast<unsigned>(rules.edges()) - count_bits(inner)};
  std::ranges::sort(split.group);
  return split;
}

template <class Key>
Half<Key>::Half(const Split& split, Side side, HalfRules rules)
    : edges_(side == Side::outer ? split.outer_edges : split.inner_edges()),
      rules_(rules),
      group_(SymmetryTables<Key>::each(split.group, side == Side::outer ? 0 : 2 * split.outer_edges,
                                       2 * edges_)) {
  const Dart first = side == Side::outer ? 0 : 2 * split.outer_edges;
  const auto add = [&](PatternKind kind, bool shared) {
    for (const Pattern& pattern : split.rules.patterns) {
      Key here = 0;
      for (const Dart dart : pattern.darts) {
        if (dart >= first && dart < first + 2 * edges_) here |= Key{1} << (dart - first);
      }
      if (pattern.kind == kind && here != 0 &&
          shared == (count_bits(here) < pattern.darts.size())) {
        patterns_.push_back(here);
      }
    }
    return static_cast<u32>(patterns_.size());
  };
  shared_cells_ = add(PatternKind::vertex, true);
  own_vertices_ = add(PatternKind::cell, true);
  own_cells_ = add(PatternKind::vertex, false);
  add(PatternKind::cell, false);
  assert(own_vertices_ <= kMaxShared);
}

template class Half<u64>;
template class Half<u128>;

}  // namespace cycles::detail
