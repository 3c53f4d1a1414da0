// Notakto. A key has bit 8 * row + column for each empty square. Completing a line ends the game,
// which leaves the key 0. The table holds the lines.
#pragma once

#include "games/match.hpp"

namespace cycles::detail::games {

struct Notakto {
  using Key = u64;
  static constexpr bool kSided = false;

  u32 rows = 0;
  Span<const Key> table;

  [[nodiscard]] CYCLES_INLINE u32 size(Key empty) const { return count_bits(empty); }
  [[nodiscard]] u64 most_moves(u32 empty) const { return empty; }

  template <class Visit>
  CYCLES_INLINE void for_each_move(Key empty, u32 /*side*/, Visit visit) const {
    Key ending = 0;
    for (u64 i = 0; i < table.size; ++i) {
      const Key open = table[i] & empty;
      ending |= without_lowest(open) == 0 ? open : 0;
    }
    for_each_bit(empty,
                 [&](Key square) { visit((square & ending) != 0 ? 0 : empty ^ square, square); });
  }

  /// Flips and transpositions in turn go through all eight symmetries.
  [[nodiscard]] CYCLES_INLINE Key canonical(Key empty) const {
    Key least = empty;
    for (u32 step = 0; step < 7; ++step) {
      empty = step % 2 == 0 ? upside_down(empty) >> (64 - 8 * rows) : transposed(empty);
      least = empty < least ? empty : least;
    }
    return least;
  }

 private:
  CYCLES_INLINE static Key upside_down(Key squares) {
    return swap_bits(swap_bits(swap_bits(squares, ~Key{0} / 257, 8), ~Key{0} / 65537, 16), ~u32{0},
                     32);
  }
  /// Trades the off-diagonal quarters of each block of 2, then 4, then 8 rows.
  CYCLES_INLINE static Key transposed(Key squares) {
    return traded(traded(traded(squares, 0x00aa00aa00aa00aa, 7), 0x0000cccc0000cccc, 14),
                  0xf0f0f0f0, 28);
  }
  CYCLES_INLINE static Key traded(Key squares, Key low, u32 distance) {
    return (squares & ~(low | (low << distance))) | swap_bits(squares, low, distance);
  }
};

}  // namespace cycles::detail::games
