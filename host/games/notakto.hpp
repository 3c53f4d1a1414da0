// Notakto. A key has a bit for each empty square, and completing a line clears those of its board.
//
// A single board has bit 8 * row + column. Several boards lie one after another, with no gaps
// between their rows. The table holds the lines of one board and then, if there are several, the
// least image of each set of its squares.
#pragma once

#include "games/match.hpp"

namespace cycles::detail::games {

struct Notakto {
  using Key = u64;
  static constexpr bool kSided = false;

  u32 rows = 0;
  u32 boards = 1;
  Span<const Key> table;

  [[nodiscard]] CYCLES_INLINE u32 size(Key empty) const { return count_bits(empty); }
  [[nodiscard]] u64 most_moves(u32 empty) const { return empty; }

  [[nodiscard]] CYCLES_INLINE u32 lines() const { return 2 * rows + 2; }
  [[nodiscard]] CYCLES_INLINE u32 board_bits() const { return rows * rows; }
  [[nodiscard]] CYCLES_INLINE Key squares_of(u32 board) const {
    return boards == 1 ? ~Key{0} : ((Key{1} << board_bits()) - 1) << board * board_bits();
  }

  template <class Visit>
  CYCLES_INLINE void for_each_move(Key empty, u32 /*side*/, Visit visit) const {
    for (u32 board = 0; board < boards; ++board) {
      const Key own = empty & squares_of(board);
      Key ending = 0;
      for (u32 i = 0; i < lines(); ++i) {
        const Key open = (table[i] << board * board_bits()) & own;
        ending |= without_lowest(open) == 0 ? open : 0;
      }
      for_each_bit(
          own, [&](Key square) { visit(empty ^ ((square & ending) != 0 ? own : square), square); });
    }
  }

  CYCLES_INLINE Key take_part(Key& empty) const {
    const Key part = empty & squares_of(lowest_index(empty) / board_bits());
    empty ^= part;
    return part;
  }

  /// Several boards are each made least, and then put in falling order.
  [[nodiscard]] CYCLES_INLINE Key canonical(Key empty) const {
    if (boards == 1) return least_image(empty);
    const u32 bits = board_bits();
    Key sorted = 0;
    for (; empty != 0; empty >>= bits) {
      const Key board = table[lines() + (empty & squares_of(0))];
      u32 at = 0;
      while ((sorted >> at & squares_of(0)) > board) at += bits;
      const Key larger = sorted & ((Key{1} << at) - 1);
      sorted = larger | board << at | (sorted ^ larger) << bits;
    }
    return sorted;
  }

  /// Takes a single board. Flips and transpositions in turn go through all eight symmetries.
  [[nodiscard]] CYCLES_INLINE Key least_image(Key empty) const {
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
