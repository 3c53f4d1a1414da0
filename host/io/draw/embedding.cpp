#include "io/draw/embedding.hpp"

#include <algorithm>

#include "board/plane/embeddings.hpp"
#include "board/plane/planarity.hpp"

namespace cycles::detail {
namespace {

struct Choice {
  RotationSystem rotation;
  std::vector<Walk>
      faces;  ///< The best to hang a tree in first: the outer, then those that are no cell.
  /// Listed cells shown, less the faces that only look like cells, and the length of the outer
  /// face.
  std::tuple<std::size_t, int, std::size_t> merit{0, 0, 0};
};

void consider(const RotationSystem& rotation, const std::set<Cell>& listed, Choice& best) {
  const std::vector<Walk> faces = faces_of(rotation);
  std::vector<int> kinds;  // 2 for a listed cell, 1 for another simple cycle.
  for (const Walk& face : faces) {
    const std::optional<Cell> cell = cell_of(face);
    kinds.push_back(!cell ? 0 : listed.contains(*cell) ? 2 : 1);
  }
  for (std::size_t outer = 0; outer < faces.size(); ++outer) {
    const auto inside = [&](int kind) {
      return std::ranges::count(kinds, kind) - (kinds[outer] == kind ? 1 : 0);
    };
    const std::tuple merit{static_cast<std::size_t>(inside(2)), -static_cast<int>(inside(1)),
                           faces[outer].size()};
    if (!best.faces.empty() && merit <= best.merit) continue;
    best = {rotation, {faces[outer]}, merit};
    for (const int kind : {0, 1, 2}) {
      for (std::size_t i = 0; i < faces.size(); ++i) {
        if (i != outer && kinds[i] == kind) best.faces.push_back(faces[i]);
      }
    }
  }
}

Graph restricted(const Graph& graph, const std::vector<VertexId>& component) {
  Graph part(graph.size());
  for (const VertexId vertex : component) part[vertex] = graph[vertex];
  return part;
}

}  // namespace

std::optional<PlaneBoard> embedding_to_draw(const Board& board) {
  constexpr std::uint64_t kEffort = 3'000'000;
  const Graph graph = graph_of(board);
  std::optional<RotationSystem> fallback = embed_with_cells(board);
  if (!fallback) fallback = embed(graph);
  if (!fallback) return std::nullopt;
  const Graph core = core_of(*fallback).graph;
  std::set<Cell> listed;
  for (const Cell& cell : board.cells()) listed.insert(cell_of(cell).value());

  PlaneBoard plane{graph, {}, true};
  std::size_t shown = 0;
  for (const std::vector<VertexId>& component : components_of(core)) {
    Choice best;
    consider(restricted(core, component), listed, best);
    for_each_embedding(restricted(core, component), kEffort,
                       [&](const RotationSystem& rotation) { consider(rotation, listed, best); });
    shown += std::get<0>(best.merit);
    plane.outer_darts.push_back({best.faces[0][0], best.faces[0][1]});
    std::set<VertexId> done;
    for (const Walk& face : best.faces) {
      for (std::size_t i = 0; i < face.size(); ++i) {
        const VertexId vertex = face[(i + 1) % face.size()];
        if (!done.insert(vertex).second) continue;
        std::vector<VertexId>& around = plane.rotation[vertex] = best.rotation[vertex];
        std::ranges::rotate(around, std::ranges::find(around, face[i]) + 1);
        std::ranges::copy_if(graph[vertex], std::back_inserter(around),
                             [&](VertexId next) { return core[next].empty(); });
      }
    }
  }
  plane.keeps_cells = shown == listed.size();
  return plane;
}

}  // namespace cycles::detail
