// Hackenbush. A key has a bit for each edge, and a move is the bit that is cut. Entry i of the
// table holds the edges that meet edge i above the ground.
#pragma once

#include "games/match.hpp"

namespace cycles::detail::games {

struct Hackenbush {
  using Key = u64;
  static constexpr bool kSided = true;
  static constexpr u32 kMostEdges = 63;

  Key grounded = 0;
  Array<Key, 2> cuts{};  ///< The edges that each side may cut.
  Span<const Key> table;

  [[nodiscard]] CYCLES_INLINE u32 size(Key edges) const { return count_bits(edges); }
  [[nodiscard]] u64 most_moves(u32 edges) const { return edges; }

  [[nodiscard]] CYCLES_INLINE Key standing(Key edges) const {
    return spread(grounded, edges, table.data);
  }

  template <class Visit>
  CYCLES_INLINE void for_each_move(Key edges, u32 side, Visit visit) const {
    for_each_bit(edges & (side == kLeft ? cuts[kLeft] : cuts[kRight]),
                 [&](Key edge) { visit(standing(edges ^ edge), edge); });
  }

  CYCLES_INLINE Key take_part(Key& edges) const {
    const Key part = spread(lowest(edges), edges, table.data);
    edges ^= part;
    return part;
  }
};

}  // namespace cycles::detail::games
