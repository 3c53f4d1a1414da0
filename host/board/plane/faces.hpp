// Graphs as lists of neighbours, and the faces that the order of those lists gives.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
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

// Finds room for a new edge at a vertex of a drawing.

/// The point this far from `at`, in the middle of the widest angle between the lines to `others`.
inline Point in_widest_corner(Point at, const std::vector<Point>& others, double distance) {
  std::vector<double> angles;
  for (const Point to : others) angles.push_back(std::atan2(to.y - at.y, to.x - at.x));
  if (angles.empty()) return {at.x, at.y + distance};
  std::ranges::sort(angles);
  angles.push_back(angles[0] + 2 * std::numbers::pi);
  std::size_t widest = 0;
  for (std::size_t i = 1; i + 1 < angles.size(); ++i) {
    if (angles[i + 1] - angles[i] > angles[widest + 1] - angles[widest] + 1e-6) widest = i;
  }
  const double angle = (angles[widest] + angles[widest + 1]) / 2;
  return {at.x + distance * std::cos(angle), at.y + distance * std::sin(angle)};
}

}  // namespace cycles::detail
