// Boards from a graph that a program holds, with their cells worked out as for a file.
#pragma once

#include "cycles/load.hpp"

namespace cycles {

/// The neighbours of each vertex, in their order round it.
using Embedding = std::vector<std::vector<VertexId>>;

struct GivenGraph {
  Board board;                ///< With its points, if it has a drawing.
  bool cells_listed = false;  ///< The board's cells are all there are, even if they are none.
  /// It comes before a drawing, which can then only tell which face is outside.
  std::optional<Embedding> embedding{};
  std::string kind = "graph";  ///< What Board::origin() calls it.
};

/// Its one game or, with LoadOptions::all_embeddings, each. Throws InputError and LimitError.
std::vector<Loaded> games_of(GivenGraph graph, const LoadOptions& options = {});

}  // namespace cycles
