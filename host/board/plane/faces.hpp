// Graphs as lists of neighbours, and the faces that the order of those lists gives.
#pragma once

#include <optional>
#include <vector>

#include "cycles/board.hpp"

namespace cycles::detail {

/// The neighbours of each vertex.
using Graph = std::vector<std::vector<VertexId>>;
/// A Graph whose lists go round their vertices, all the same way.
using RotationSystem = Graph;
/// The vertices met on the way round a face. It passes a bridge twice.
using Walk = std::vector<VertexId>;

Graph graph_of(const Board& board);

/// The vertices of each component that has an edge, in rising order.
std::vector<std::vector<VertexId>> components_of(const Graph& graph);

/// What is left of a graph without the trees that hang from it. No cell depends on them.
struct Core {
  Graph graph;
  std::vector<VertexId> root;           ///< The vertex of the core that each one hangs from.
  std::vector<std::size_t> tree_edges;  ///< Hanging from each.
};
Core core_of(const Graph& graph);

/// The faces of each component by itself.
std::vector<Walk> faces_of(const RotationSystem& rotation);

/// Whether every component has as many faces as it would in the plane.
bool is_plane(const RotationSystem& rotation);

/// The boundary without its bridges, if that is one simple cycle. It starts at its least vertex and
/// goes on to the lesser neighbour, so equal cells are equal lists.
std::optional<Cell> cell_of(const Walk& face);

}  // namespace cycles::detail
