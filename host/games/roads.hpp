// Roads. A key has a bit for each road, and a move is the roads that it removes. Dart 2r runs along
// road r and dart 2r + 1 back. The table has, for each road, those that it meets at an angle; then
// for each side and dart, the roads that it can turn into and those of them that it enters
// backward.
#pragma once

#include "games/match.hpp"

namespace cycles::detail::games {

struct Roads {
  using Key = u128;
  static constexpr bool kSided = true;
  static constexpr u32 kMostRoads = 127;

  u32 roads = 0;
  u64 trails = 0;       ///< No position has more moves.
  bool zigzag = false;  ///< The map is one long zig-zag, whose even roads run downward.
  Span<const Key> table;

  [[nodiscard]] CYCLES_INLINE u32 turns_at(u32 side, u32 dart) const {
    return roads + 2 * (2 * dart + side);
  }

  [[nodiscard]] CYCLES_INLINE u32 size(Key open) const { return count_bits(open); }
  [[nodiscard]] u64 most_moves(u32 /*open*/) const { return trails; }

  /// Calls `visit(roads left, whether the trail must end here)` until it returns false.
  template <class Visit>
  CYCLES_INLINE void for_each_trail(Key open, u32 side, u32 first_dart, Visit visit) const {
    Array<u8, kMostRoads> trail;
    u32 last = 0;
    trail[0] = static_cast<u8>(first_dart);
    open ^= Key{1} << (first_dart / 2);
    Key untried = table[turns_at(side, first_dart)] & open;
    for (bool going = visit(open, untried == 0); going && (untried != 0 || last > 0);) {
      if (untried != 0) {
        const Key road = lowest(untried);
        const bool backward = (table[turns_at(side, trail[last]) + 1] & road) != 0;
        trail[++last] = static_cast<u8>(2 * lowest_index(road) + (backward ? 1 : 0));
        open ^= road;
        untried = table[turns_at(side, trail[last])] & open;
        going = visit(open, untried == 0);
      } else {
        const Key road = Key{1} << (trail[last--] / 2);
        untried = table[turns_at(side, trail[last])] & open & ~(road - 1);
        open |= road;
      }
    }
  }

  template <class Visit>
  CYCLES_INLINE void for_each_move(Key open, u32 side, Visit visit) const {
    for_each_bit(open, [&](Key road) {
      for (u32 way = 0; way < 2; ++way) {
        for_each_trail(open, side, 2 * lowest_index(road) + way, [&](Key left, bool ends) {
          if (ends) visit(left, open ^ left);
          return true;
        });
      }
    });
  }

  CYCLES_INLINE Key take_part(Key& open) const {
    const Key part = spread(lowest(open), open, table.data);
    open ^= part;
    return part;
  }

  /// A zig-zag plays alike wherever it lies, and an even one is its own flip turned half round. So
  /// they are laid out anew, longest first: odd ones that start down, then up, then the even ones.
  [[nodiscard]] CYCLES_INLINE Key canonical(Key open) const {
    if (!zigzag) return open;
    Array<u8, 64> ranks;
    u32 count = 0;
    for (; open != 0; ++count) {
      const Key run = open & ~(open + lowest(open));
      const u32 length = count_bits(run);
      const u32 kind = length % 2 == 0 ? 0 : 2 - lowest_index(run) % 2;
      const auto rank = static_cast<u8>(64 * kind + (length - 1) / 2);
      u32 at = count;
      for (; at > 0 && ranks[at - 1] < rank; --at) ranks[at] = ranks[at - 1];
      ranks[at] = rank;
      open ^= run;
    }
    for (u32 i = 0, place = 0; i < count; ++i) {
      const u32 kind = ranks[i] / 64U;
      const u32 length = 2 * (ranks[i] % 64U) + (kind == 0 ? 2 : 1);
      if (kind == 1) place |= 1;
      open |= ((Key{1} << length) - 1) << place;
      place += length + 1;
    }
    return open;
  }
};

}  // namespace cycles::detail::games
