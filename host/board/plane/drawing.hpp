// What the points of a board say. Its edges are straight, unless they are given bends.
#pragma once

#include <map>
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

/// For each edge that is not straight, the points that it passes on the way from its u to its v.
using Bends = std::map<EdgeId, std::vector<Point>>;

std::optional<std::string> find_crossing(const Board& board, const Bends& bends);
std::vector<Cell> cells_of_drawing(const Board& board, const Bends& bends);

}  // namespace cycles::detail
