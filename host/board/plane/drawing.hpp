// What the points of a board say, with its edges drawn straight.
#pragma once

#include <string>

#include "board/plane/faces.hpp"

namespace cycles::detail {

/// Whether every vertex that has an edge has a point.
bool has_drawing(const Board& board);

/// Names two edges that cross or touch, if any do.
std::optional<std::string> find_crossing(const Board& board);

/// These two need a drawing with no crossing.
RotationSystem rotation_of_drawing(const Board& board);
std::vector<Cell> cells_of_drawing(const Board& board);

}  // namespace cycles::detail
