// Boost's search for an embedding takes time as the square of the edges on a fan or a ladder. Most
// boards need no search: their drawing, or their cells, give the order round each vertex.
#pragma once

#include "board/plane/faces.hpp"

namespace cycles::detail {

/// A plane embedding in which each cell is a face, if one is plain to see.
std::optional<RotationSystem> plain_rotation(const Board& board);

}  // namespace cycles::detail
