#include "board/plane/faces.hpp"

#include <numeric>

namespace cycles::detail {

Graph graph_of(const Board& board) {
  Graph graph(board.vertices().size());
  for (const auto [u, v] : board.edges()) {
    graph[u].push_back(v);
    graph[v].push_back(u);
  }
  return graph;
}

std::vector<std::vector<VertexId>> components_of(const Graph& graph) {
  std::vector<std::vector<VertexId>> components;
  std::vector<bool> seen(graph.size());
  for (VertexId start = 0; start < graph.size(); ++start) {
    if (seen[start] || graph[start].empty()) continue;
    std::vector<VertexId>& found = components.emplace_back(1, start);
    seen[start] = true;
    for (std::size_t i = 0; i < found.size(); ++i) {
      for (const VertexId next : graph[found[i]]) {
        if (!seen[next]) found.push_back(next);
        seen[next] = true;
      }
    }
    std::ranges::sort(found);
  }
  return components;
}

Core core_of(const Graph& graph) {
  Core core{graph, std::vector<VertexId>(graph.size()), std::vector<std::size_t>(graph.size())};
  std::iota(core.root.begin(), core.root.end(), 0);
  std::vector<std::size_t> degree;
  std::vector<VertexId> leaves;
  for (VertexId vertex = 0; vertex < graph.size(); ++vertex) {
    if (degree.emplace_back(graph[vertex].size()) == 1) leaves.push_back(vertex);
  }
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    const VertexId leaf = leaves[i];
    if (std::exchange(degree[leaf], 0) == 0) continue;
    const VertexId parent = core.root[leaf] =
        *std::ranges::find_if(graph[leaf], [&](VertexId next) { return degree[next] > 0; });
    core.tree_edges[parent] += 1 + core.tree_edges[leaf];
    if (--degree[parent] == 1) leaves.push_back(parent);
  }
  for (std::size_t i = leaves.size(); i-- > 0;)
    core.root[leaves[i]] = core.root[core.root[leaves[i]]];
  for (VertexId vertex = 0; vertex < graph.size(); ++vertex) {
    std::erase_if(core.graph[vertex],
                  [&](VertexId next) { return degree[vertex] == 0 || degree[next] == 0; });
  }
  return core;
}

std::vector<Walk> faces_of(const RotationSystem& rotation) {
  struct Step {
    VertexId from;
    VertexId next;
    bool taken;
  };
  // Arriving at a vertex from one neighbour, a walk leaves by the next.
  std::vector<std::vector<Step>> steps(rotation.size());
  for (VertexId vertex = 0; vertex < rotation.size(); ++vertex) {
    const std::vector<VertexId>& around = rotation[vertex];
    for (std::size_t i = 0; i < around.size(); ++i)
      steps[vertex].push_back({around[i], around[(i + 1) % around.size()], false});
    std::ranges::sort(steps[vertex], {}, &Step::from);
  }
  std::vector<Walk> faces;
  for (VertexId start = 0; start < rotation.size(); ++start) {
    for (Step& first : steps[start]) {
      if (first.taken) continue;
      Walk& walk = faces.emplace_back();
      VertexId at = start;
      for (Step* step = &first; !std::exchange(step->taken, true);) {
        walk.push_back(std::exchange(at, step->next));
        step = &*std::ranges::lower_bound(steps[at], walk.back(), {}, &Step::from);
      }
    }
  }
  return faces;
}

bool is_plane(const RotationSystem& rotation) {
  std::size_t darts = 0;
  std::size_t vertices = 0;
  for (const std::vector<VertexId>& around : rotation) {
    darts += around.size();
    vertices += around.empty() ? 0 : 1;
  }
  return vertices + faces_of(rotation).size() == darts / 2 + 2 * components_of(rotation).size();
}

std::optional<Cell> cell_of(const Walk& face) {
  // A tree is walked out and back, so its steps cancel. A bridge to another cycle does not, and
  // leaves a vertex that comes twice.
  Cell cycle;
  for (std::size_t i = 0; i <= face.size(); ++i) {
    const VertexId vertex = face[i % face.size()];
    if (cycle.size() >= 2 && cycle[cycle.size() - 2] == vertex) {
      cycle.pop_back();
    } else {
      cycle.push_back(vertex);
    }
  }
  std::size_t stem = 0;
  while (2 * stem + 3 < cycle.size() && cycle[stem + 1] == cycle[cycle.size() - 2 - stem]) ++stem;
  cycle = Cell(cycle.begin() + static_cast<std::ptrdiff_t>(stem),
               cycle.end() - static_cast<std::ptrdiff_t>(stem + 1));
  Cell sorted = cycle;
  std::ranges::sort(sorted);
  if (cycle.size() < 3 || std::ranges::adjacent_find(sorted) != sorted.end()) return std::nullopt;
  std::ranges::rotate(cycle, std::ranges::min_element(cycle));
  if (cycle.back() < cycle[1]) std::reverse(cycle.begin() + 1, cycle.end());
  return cycle;
}

}  // namespace cycles::detail
