// A board with some of its edges made into threads: paths through new vertices of degree 2.
#pragma once

#include <span>

#include "cycles/board.hpp"

namespace cycles::detail {

struct EdgeLength {
  Move ends;              ///< The two ends of an edge of the board.
  std::size_t edges = 1;  ///< The length of the thread, which is at least 1.
};

/// The old vertices keep their numbers, and each thread stands where its edge stood, so the order
/// is the same for all lengths. Along a thread from u to v the new vertices are u_v_1, u_v_2, ...
/// Throws InputError if such a name is taken.
Board lengthened(const Board& board, std::span<const EdgeLength> lengths);

}  // namespace cycles::detail
