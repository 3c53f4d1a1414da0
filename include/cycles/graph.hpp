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
  Board board;                ///< The board has points if the graph has a drawing.
  bool cells_listed = false;  ///< The board's cells are all there are, even if they are none.
  /// An embedding comes before a drawing, which can then only tell which face is outside.
  std::optional<Embedding> embedding{};
  std::string kind = "graph";  ///< What Board::origin() calls the graph.
  /// These lists have an item for each vertex and edge, or are empty. They may hold a drawing.
  std::vector<Attributes> vertex_attributes{};
  std::vector<Attributes> edge_attributes{};
  /// A program may have stored the embedding unasked, so it does not overrule a drawing.
  bool embedding_in_doubt = false;
};

/// Returns one game, or all with LoadOptions::all_embeddings. Throws InputError or LimitError.
std::vector<Loaded> games_of(GivenGraph graph, const LoadOptions& options = {});

}  // namespace cycles
