// Boards from a graph that a program holds, with their cells worked out as for a file.
#pragma once

#include <map>

#include "cycles/load.hpp"

namespace cycles {

/// The neighbours of each vertex, in their order round it.
using Embedding = std::vector<std::vector<VertexId>>;

/// What a graph, a vertex or an edge carries, as text. The keys are in lower case.
using Attributes = std::map<std::string, std::string>;

struct GivenGraph {
  Board board;                ///< With its points, if it has a drawing.
  bool cells_listed = false;  ///< The board's cells are all there are, even if they are none.
  /// It comes before a drawing, which can then only tell which face is outside.
  std::optional<Embedding> embedding{};
  std::string kind = "graph";  ///< What Board::origin() calls it.
  /// For each vertex and each edge, or for none. A drawing is read from them as from a file's.
  std::vector<Attributes> vertex_attributes{};
  std::vector<Attributes> edge_attributes{};
  /// A program may have stored the embedding unasked, so it does not overrule a drawing.
  bool embedding_in_doubt = false;
};

/// Its one game or, with LoadOptions::all_embeddings, each. Throws InputError and LimitError.
std::vector<Loaded> games_of(GivenGraph graph, const LoadOptions& options = {});

}  // namespace cycles
