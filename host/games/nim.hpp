// Nim. Byte i of a key is the size of pile i, and a move is 256 * pile + the chips it leaves.
#pragma once

#include "games/match.hpp"

namespace cycles::detail::games {

struct Nim {
  using Key = u128;
  static constexpr bool kSided = false;
  static constexpr u32 kPiles = sizeof(Key);

  [[nodiscard]] CYCLES_INLINE static u32 pile(Key piles, u32 index) {
    return static_cast<u8>(piles >> (8 * index));
  }

  [[nodiscard]] CYCLES_INLINE u32 size(Key piles) const {
    u32 chips = 0;
    for (; piles != 0; piles >>= 8) chips += pile(piles, 0);
    return chips;
  }
  [[nodiscard]] u64 most_moves(u32 chips) const { return chips; }

  template <class Visit>
  CYCLES_INLINE void for_each_move(Key piles, u32 /*side*/, Visit visit) const {
    for (u32 i = 0; i < kPiles; ++i) {
      const u32 chips = pile(piles, i);
      for (u32 left = 0; left < chips; ++left)
        visit(piles - (Key{chips - left} << (8 * i)), Key{256 * i + left});
    }
  }

  CYCLES_INLINE Key take_part(Key& piles) const {
    const Key part = piles & (Key{255} << (lowest_index(piles) / 8 * 8));
    piles ^= part;
    return part;
  }

  /// The piles from largest to smallest.
  [[nodiscard]] CYCLES_INLINE Key canonical(Key piles) const {
    Key sorted = 0;
    for (; piles != 0; piles >>= 8) {
      const u32 chips = pile(piles, 0);
      u32 at = 0;
      while (pile(sorted, at) > chips) ++at;
      const Key larger = sorted & ((Key{1} << (8 * at)) - 1);
      sorted = larger | (Key{chips} << (8 * at)) | ((sorted ^ larger) << 8);
    }
    return sorted;
  }
};

}  // namespace cycles::detail::games
