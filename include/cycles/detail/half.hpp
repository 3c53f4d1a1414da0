// The blocks method cuts a board's edges into an inner and an outer half. Each half is a small
// game of its own, which obeys the patterns that lie wholly in it and only tracks the shared ones.
// A position is a pair of half states, and whether it is legal shows in their two Contacts.
//
// No state has a complete cell. A cell with one edge left is a threat: its completion is always
// legal and always ends the game, so the backward pass accounts for that move without a state.
#pragma once

#include "cycles/detail/symmetry.hpp"

namespace cycles::detail {

/// The most patterns that two halves may share.
inline constexpr u32 kMaxShared = 64;

template <class Key>
struct HalfView {
  /// Cut down to this half: shared vertices, shared cells, own vertices, own cells. Both halves
  /// list the shared ones in the same order.
  Span<const Key> patterns;
  u32 shared_cells;  ///< Where each run of patterns starts.
  u32 own_vertices;
  u32 own_cells;
  bool no_death;
  bool normal_form;
  SymmetryView<Key> group;
};

/// The darts that each state may mark.
template <class Key, std::size_t N>
CYCLES_INLINE Array<Key, N> legal_darts(const HalfView<Key>& half, const Array<Key, N>& states) {
  Array<Key, N> open;
  for (std::size_t i = 0; i < N; ++i) open[i] = unmarked(states[i]);
  Array<Key, N> legal = open;
  for (u32 p = half.own_vertices; p < half.patterns.size; ++p) {
    const Key pattern = half.patterns[p];
    const u64 two = half.no_death && p >= half.own_cells ? 1 : 0;
    for (std::size_t i = 0; i < N; ++i) legal[i] &= ~banned_by(pattern, states[i], open[i], two);
  }
  return legal;
}

/// Puts states in normal form, then in canonical form. Returns the symmetry used on each.
template <class Key, std::size_t N>
CYCLES_INLINE Array<u64, N> reduce(const HalfView<Key>& half, Array<Key, N>& states) {
  if (half.normal_form) {
    Array<Key, N> kept;
    for (std::size_t i = 0; i < N; ++i) kept[i] = unmarked(states[i]);
    for (u32 p = 0; p < half.patterns.size; ++p) {
      const Key pattern = half.patterns[p];
      for (std::size_t i = 0; i < N; ++i) kept[i] |= is_subset(pattern, states[i]) ? pattern : 0;
    }
    states = kept;
  }
  return canonicalize(half.group, states);
}

/// Where a child's value is: a state of the next level, and the symmetry that takes the child to
/// it.
struct Link {
  u64 bits;

  CYCLES_INLINE static Link to(u64 index, u64 element) { return {(index << 8) | element}; }
  [[nodiscard]] CYCLES_INLINE u64 index() const { return bits >> 8; }
  [[nodiscard]] CYCLES_INLINE u32 element() const { return static_cast<u32>(bits & 0xff); }
};

/// All that the other half can see of a state. Bit p stands for shared pattern p.
struct Contact {
  u64 full;        ///< Alive, with every edge in this half marked.
  u64 one_left;    ///< A live cell with one unmarked edge in this half.
  bool threat;     ///< One of this half's own cells can be completed.
  bool may_stick;  ///< The other half could leave this one without a move.
};

/// Whether a half has a legal move, a completion included, when the other has filled these
/// shared patterns. Death moves count, since only misère play asks.
template <class Key>
CYCLES_INLINE bool can_move(const HalfView<Key>& half, Key state, u64 other_full) {
  const Key open = unmarked(state);
  Key legal = open;
  for (u32 p = 0; p < half.own_cells; ++p) {
    const bool bans =
        p >= half.own_vertices || (p < half.shared_cells && (other_full >> p) % 2 == 1);
    const Key pattern = half.patterns[p];
    if (bans && is_subset(pattern, state) && without_lowest(pattern & open) == 0) legal &= ~pattern;
  }
  return legal != 0;
}

template <class Key>
CYCLES_INLINE Contact contact_of(const HalfView<Key>& half, Key state, bool misere) {
  const Key open = unmarked(state);
  Contact contact{0, 0, false, misere && !can_move(half, state, ~u64{0})};
  for (u32 p = 0; p < half.own_vertices; ++p) {
    const Key left = half.patterns[p] & open;
    const u64 bit = u64{is_subset(half.patterns[p], state)} << p;
    contact.full |= left == 0 ? bit : 0;
    contact.one_left |= p >= half.shared_cells && count_bits(left) == 1 ? bit : 0;
  }
  if (half.no_death) return contact;
  for (u32 p = half.own_cells; p < half.patterns.size; ++p) {
    contact.threat |=
        is_subset(half.patterns[p], state) & (count_bits(half.patterns[p] & open) == 1);
  }
  return contact;
}

}  // namespace cycles::detail
