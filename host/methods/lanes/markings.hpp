// Small boards, 32 at a time. Boards with the same number of markable edges have the same markings,
// so a word holds one fact about one marking for 32 boards, and a move is an OR of words.
//
// A marking is a number in base 3, with a digit for each edge: 0 unmarked, 1 forward, 2 backward.
// A move only makes it larger. Reversing every arrow keeps its values, so only those markings are
// kept whose leading digit is 1.
#pragma once

#include "base/keys.hpp"

namespace cycles::detail {

using Lanes = u32;
inline constexpr u32 kLanes = 32;

/// The boards on which a marking has a sink or a source, and those on which it has a whole cell.
struct Filled {
  Lanes vertex;
  Lanes cell;

  CYCLES_INLINE void operator|=(const Filled& other) {
    vertex |= other.vertex;
    cell |= other.cell;
  }
};

/// A pattern of one board, as the marking that has its darts and no others.
struct LanePattern {
  u32 marking;
  Filled lane;
};

/// One cache line. A board's bit is clear in every word where the marking is illegal, and in every
/// plane of a rule set where its nimber is too large for them.
struct alignas(64) LaneValues {
  static constexpr u32 kStandard = 0;  ///< The first plane: nimber 0.
  static constexpr u32 kNoDeath = 6;
  static constexpr u32 kEvenPlay = 13;  ///< Some play from here has even length.
  static constexpr u32 kOddPlay = 14;
  static constexpr u32 kWon = 15;
  static constexpr u32 kWords = 16;

  Array<Lanes, kWords> words;
};

CYCLES_INLINE constexpr u32 count_markings(u32 edges) {
  u32 count = 1;
  while (edges-- > 0) count *= 3;
  return count;
}

CYCLES_INLINE constexpr u32 count_kept(u32 edges) { return (count_markings(edges) + 1) / 2; }

struct Marking {
  u32 number;
  u32 reversed;  ///< The number with its digits 1 and 2 swapped.
  u32 unmarked;  ///< A bit for each edge.
  u32 place;     ///< Among those that are kept, which are in order of their numbers.
};

/// Calls `visit(marking)` for each that is kept, from the last to the empty one.
template <class Visit>
inline __attribute__((always_inline)) void for_each_marking(u32 edges, Visit visit) {
  const u32 all = (u32{1} << edges) - 1;
  u32 place = count_kept(edges);
  for (u32 top = edges; top-- > 0;) {
    const u32 lead = count_markings(top);
    Marking marking{2 * lead - 1, 2 * lead + lead / 2, all & ~((u32{2} << top) - 1), 0};
    for (u32 forward = 0;; --marking.number) {
      marking.place = --place;
      visit(marking);
      if (marking.number == lead) break;
      // Counting down: the low run of 0s turns to 2s, and the next digit falls by one.
      const u32 falls = ~marking.unmarked & (marking.unmarked + 1);
      const u32 step = count_markings(lowest_index(u64{falls}));
      marking.reversed += step / 2 + ((forward & falls) != 0 ? 0 - 2 * step : step);
      marking.unmarked = (marking.unmarked & ~(falls - 1)) | (forward & falls);
      forward ^= falls;
    }
  }
  visit(Marking{0, 0, all, 0});
}

/// Adds a marking's fills to the two markings that have one more arrow, on the edge whose digit is
/// worth `step`. One pass for each edge takes a pattern to every marking that holds it.
CYCLES_INLINE void spread_fills(Filled* marking, u64 step) {
  marking[step] |= marking[0];
  marking[2 * step] |= marking[0];
}

/// Values a marking from those after it. `steps` holds the powers of 3.
CYCLES_INLINE void value_marking(LaneValues* values, const Marking& marking, Filled filled,
                                 const u32* steps) {
  using V = LaneValues;
  const Lanes won = filled.cell & ~filled.vertex;
  const Lanes open = ~(filled.cell | filled.vertex);
  V reach{};
  for (u32 edges = open == 0 ? 0 : marking.unmarked; edges != 0; edges &= edges - 1) {
    const u32 step = steps[lowest_index(u64{edges})];
    // A new leading digit 2 is looked up as its reverse.
    const bool leads = step > marking.number;
    const V& forward = values[leads ? step / 2 + 1 + marking.number : marking.place + step];
    const V& backward = values[leads ? step / 2 + 1 + marking.reversed : marking.place + 2 * step];
    for (u32 i = 0; i < V::kWords; ++i) reach.words[i] |= forward.words[i] | backward.words[i];
  }
  V own{};
  Lanes left = open;
  for (u32 plane = V::kStandard; plane < V::kEvenPlay; ++plane) {
    // No play without death moves comes to a marking where a cell can be completed.
    if (plane == V::kNoDeath) left = open & ~reach.words[V::kWon];
    own.words[plane] = left & ~reach.words[plane];
    left &= reach.words[plane];
  }
  const Lanes stuck = ~(reach.words[V::kEvenPlay] | reach.words[V::kOddPlay]);
  own.words[V::kStandard] |= won;
  own.words[V::kEvenPlay] = won | (open & (stuck | reach.words[V::kOddPlay]));
  own.words[V::kOddPlay] = open & reach.words[V::kEvenPlay];
  own.words[V::kWon] = won;
  values[marking.place] = own;
}

}  // namespace cycles::detail
