// The Crossing Game on a rational shadow. Left is the knotter. From the low end, a key has two
// fields for each region: its unresolved crossings, and those resolved as +1. Each is as wide as
// the region's count, which the table holds. A move is 2 * region, plus 1 if it resolves as -1.
#pragma once

#include "games/match.hpp"

namespace cycles::detail::games {

struct Crossing {
  using Key = u64;
  static constexpr bool kSided = true;

  Span<const Key> table;

  [[nodiscard]] CYCLES_INLINE static u32 width(Key count) { return highest_index(count) + 1; }

  /// Calls `visit(region, unresolved, resolved as +1, the first bit of its fields)`.
  template <class Visit>
  CYCLES_INLINE void for_each_region(Key state, Visit visit) const {
    for (u32 region = 0, at = 0; region < table.size; ++region) {
      const u32 bits = width(table[region]);
      const Key field = (Key{1} << bits) - 1;
      visit(region, (state >> at) & field, (state >> (at + bits)) & field, at);
      at += 2 * bits;
    }
  }

  [[nodiscard]] CYCLES_INLINE u32 size(Key state) const {
    Key sum = 0;
    for_each_region(state, [&](u32, Key unresolved, Key, u32) { sum += unresolved; });
    return static_cast<u32>(sum);
  }
  [[nodiscard]] u64 most_moves(u32 unresolved) const {
    return u64{2} * (unresolved < 31 ? unresolved : 31);
  }

  template <class Visit>
  CYCLES_INLINE void for_each_move(Key state, u32 /*side*/, Visit visit) const {
    for_each_region(state, [&](u32 region, Key unresolved, Key, u32 at) {
      if (unresolved == 0) return;
      const Key minus = state - (Key{1} << at);
      visit(minus + (Key{1} << (at + width(table[region]))), Key{2} * region);
      visit(minus, Key{2} * region + 1);
    });
  }

  /// A resolved shadow's determinant is the numerator of the continued fraction of its net twists.
  [[nodiscard]] CYCLES_INLINE u64 determinant(Key state) const {
    std::int64_t now = 1;
    std::int64_t before = 0;
    for_each_region(state, [&](u32 region, Key, Key plus, u32) {
      const std::int64_t next = static_cast<std::int64_t>(2 * plus - table[region]) * now + before;
      before = now;
      now = next;
    });
    return static_cast<u64>(now < 0 ? -now : now);
  }

  [[nodiscard]] CYCLES_INLINE u32 winner(Key state) const {
    return determinant(state) == 1 ? kRight : kLeft;
  }
};

}  // namespace cycles::detail::games
