// One half of a cut board, as a small game of its own. It obeys the patterns that lie wholly in it,
// and only tracks the shared ones. A state is a key as in base/keys.hpp.
#pragma once

#include <vector>

#include "board/symmetry_tables.hpp"
#include "cycles/choices.hpp"
#include "methods/blocks/classes.hpp"

namespace cycles::detail {

/// Everything that fixes the keys and blocks of a run.
struct ListedLayout {
  CompiledRules rules;  ///< With the outer edges first.
  Group group;
  unsigned outer_edges;
  bool normal_form;
  bool merge;
  u64 fingerprint;  ///< BlockLayout::fingerprint().
};

template <class Key>
class Half {
 public:
  /// A state in canonical form, and the symmetry that took it there.
  struct Reduced {
    Key key;
    u32 element;
  };

  Half(const ListedLayout& layout, Rules played, Dart first, unsigned own_edges)
      : edges(own_edges),
        played_(played),
        normal_form_(layout.normal_form),
        group_(SymmetryTables<Key>::each(layout.group, first, 2 * edges)) {
    for (const Pattern& pattern : layout.rules.patterns) {
      Key here = 0;
      for (const Dart dart : pattern.darts) {
        if (dart >= first && dart < first + 2 * edges) here |= Key{1} << (dart - first);
      }
      const CutPattern cut{here, pattern.kind == PatternKind::cell};
      if (here != 0) (count_bits(here) < pattern.darts.size() ? shared_ : own_).push_back(cut);
    }
  }

  [[nodiscard]] u64 shared_patterns() const { return shared_.size(); }
  [[nodiscard]] Key root() const { return all_darts<Key>(edges); }
  [[nodiscard]] unsigned level_of(Key state) const {
    return edges - count_bits(unmarked(state)) / 2;
  }
  [[nodiscard]] Key image(u32 element, Key state) const {
    return image_of(group_.view(OnHost{}), element, state);
  }

  [[nodiscard]] Key legal_darts(Key state) const {
    Key legal = unmarked(state);
    for (const auto [darts, is_cell] : own_) {
      legal &=
          ~banned_by(darts, state, unmarked(state), is_cell && played_ == Rules::no_death ? 1 : 0);
    }
    return legal;
  }

  [[nodiscard]] Reduced reduce(Key state) const {
    Array<Key, 1> kept{{normal_form_ ? unmarked(state) : state}};
    for (const std::vector<CutPattern>* const patterns : {&shared_, &own_}) {
      for (const CutPattern& pattern : *patterns)
        kept[0] |= is_subset(pattern.darts, state) ? pattern.darts : 0;
    }
    const u64 element = canonicalize(group_.view(OnHost{}), kept)[0];
    return {kept[0], static_cast<u32>(element)};
  }

  /// Calls `visit(key, element)`.
  template <class Visit>
  void for_each_child(Key state, Visit visit) const {
    for_each_bit(legal_darts(state), [&](Key dart) {
      const Reduced child = reduce(with_dart(state, dart));
      visit(child.key, child.element);
    });
  }

  [[nodiscard]] Contact contact(Key state) const {
    Contact found{0, 0, false, played_ == Rules::misere && !can_move(state, ~u64{0})};
    for (u64 i = 0; i < shared_.size(); ++i) {
      found.full |= u64{has_left(shared_[i], state, 0)} << i;
      found.one_left |= u64{shared_[i].is_cell && has_left(shared_[i], state, 1)} << i;
    }
    for (const CutPattern& pattern : own_) {
      found.threat |= played_ != Rules::no_death && pattern.is_cell && has_left(pattern, state, 1);
    }
    return found;
  }

  /// Whether there is a move, a completion included, when the other half has filled these shared
  /// patterns. Death moves count, since only misère play asks.
  [[nodiscard]] bool can_move(Key state, u64 other_full) const {
    Key legal = unmarked(state);
    const auto ban = [&](const CutPattern& pattern) {
      if (!pattern.is_cell && has_left(pattern, state, 1)) legal &= ~pattern.darts;
    };
    std::ranges::for_each(own_, ban);
    for (u64 i = 0; i < shared_.size(); ++i) {
      if ((other_full >> i) % 2 == 1) ban(shared_[i]);
    }
    return legal != 0;
  }

  const unsigned edges;

 private:
  struct CutPattern {
    Key darts;
    bool is_cell;
  };

  /// Whether a pattern is alive, with just so many unmarked edges in this half.
  static bool has_left(const CutPattern& pattern, Key state, unsigned count) {
    return is_subset(pattern.darts, state) && count_bits(pattern.darts & unmarked(state)) == count;
  }

  Rules played_;
  bool normal_form_;
  SymmetryTables<Key> group_;
  std::vector<CutPattern> shared_;  ///< In the same order in both halves, the vertices first.
  std::vector<CutPattern> own_;
};

}  // namespace cycles::detail
