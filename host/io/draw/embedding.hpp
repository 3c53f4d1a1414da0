// The embedding to draw a board in.
#pragma once

#include "board/plane/faces.hpp"

namespace cycles::detail {

struct PlaneBoard {
  RotationSystem rotation;
  std::vector<Move> outer_darts;  ///< One on the outer face of each component that has a cycle.
  bool keeps_cells = true;
};

/// Trees hang outside the cells wherever they can. Nothing if the graph is not planar.
std::optional<PlaneBoard> embedding_to_draw(const Board& board);

}  // namespace cycles::detail
