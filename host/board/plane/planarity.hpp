// The one door to Boost's planarity test.
#pragma once

#include <string>

#include "board/plane/faces.hpp"

namespace cycles::detail {

/// Nothing if the graph is not planar.
std::optional<RotationSystem> embed(const Graph& graph);

/// Names a K5 or a K3,3 in a board that is not planar.
std::string describe_obstruction(const Board& board);

/// An embedding in which each listed cell bounds a face, but for what may hang into it from a
/// corner.
std::optional<RotationSystem> embed_with_cells(const Board& board);

/// Whether some plane drawing has every listed cell among its cells.
bool cells_fit_the_plane(const Board& board);

// Boost's search for an embedding takes time as the square of the edges on a fan or a ladder. Most
// boards need no search: their drawing, or their cells, give the order round each vertex.

/// A plane embedding in which each cell is a face, if one is plain to see.
std::optional<RotationSystem> plain_rotation(const Board& board);

}  // namespace cycles::detail
