#include "board/plane/planarity.hpp"

// GCC sees unset variables inside Boost's Kuratowski search.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <fmt/format.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/boyer_myrvold_planar_test.hpp>

#include "cycles/notation.hpp"

namespace cycles::detail {
namespace {

using BoostGraph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                          boost::property<boost::edge_index_t, std::size_t>>;
using BoostEdge = BoostGraph::edge_descriptor;
namespace with = boost::boyer_myrvold_params;

BoostGraph boost_graph(const Graph& graph) {
  BoostGraph made(graph.size());
  for (VertexId u = 0; u < graph.size(); ++u) {
    for (const VertexId v : graph[u]) {
      if (u < v) add_edge(u, v, num_edges(made), made);
    }
  }
  return made;
}

void join(Graph& graph, VertexId u, VertexId v) {
  graph[u].push_back(v);
  graph[v].push_back(u);
}

/// The vertices from one of degree 3 or more, by a neighbour, to the next.
Walk branch(const Graph& graph, VertexId from, VertexId by) {
  Walk path{from, by};
  while (graph[path.back()].size() == 2 && path.back() != from) {
    const std::vector<VertexId>& around = graph[path.back()];
    path.push_back(around[around[0] == path[path.size() - 2] ? 1 : 0]);
  }
  return path;
}

/// A subdivided K5 or K3,3. Boost's may hold a few paths more.
Graph obstruction(const Graph& graph) {
  const BoostGraph whole = boost_graph(graph);
  std::vector<BoostEdge> edges;
  boost::boyer_myrvold_planarity_test(with::graph = whole,
                                      with::kuratowski_subgraph = std::back_inserter(edges));
  Graph found(graph.size());
  for (const BoostEdge edge : edges)
    join(found, static_cast<VertexId>(source(edge, whole)),
         static_cast<VertexId>(target(edge, whole)));
  found = core_of(found).graph;
  for (VertexId u = 0; u < found.size(); ++u) {
    for (std::size_t i = found[u].size(); i-- > 0 && found[u].size() > 2;) {
      Graph fewer = found;
      const VertexId v = found[u][std::min(i, found[u].size() - 1)];
      std::erase(fewer[u], v);
      std::erase(fewer[v], u);
      if (!embed(fewer)) found = core_of(fewer).graph;
    }
  }
  return found;
}

}  // namespace

std::optional<RotationSystem> embed(const Graph& graph) {
  if (graph.empty()) return graph;
  const BoostGraph whole = boost_graph(graph);
  std::vector<std::vector<BoostEdge>> edges(graph.size());
  const bool planar =
      boost::boyer_myrvold_planarity_test(with::graph = whole, with::embedding = edges.data());
  if (!planar) return std::nullopt;
  RotationSystem rotation(graph.size());
  for (VertexId vertex = 0; vertex < graph.size(); ++vertex) {
    for (const BoostEdge edge : edges[vertex])
      rotation[vertex].push_back(
          static_cast<VertexId>(source(edge, whole) + target(edge, whole) - vertex));
  }
  return rotation;
}

std::string describe_obstruction(const Board& board) {
  const Graph found = obstruction(graph_of(board));
  std::vector<VertexId> corners;
  for (VertexId vertex = 0; vertex < found.size(); ++vertex) {
    if (found[vertex].size() > 2) corners.push_back(vertex);
  }
  std::array<Cell, 2> sides;
  for (const VertexId corner : corners) {
    const bool joined = std::ranges::any_of(found[corners[0]], [&](VertexId by) {
      return branch(found, corners[0], by).back() == corner;
    });
    sides.at(joined ? 1 : 0).push_back(corner);
  }
  if (corners.size() == 5)
    return fmt::format("separate paths join each two of {}, which is a K5",
                       format_cell(board, corners));
  return fmt::format("separate paths join each of {} to each of {}, which is a K3,3",
                     format_cell(board, sides[0]), format_cell(board, sides[1]));
}

std::optional<RotationSystem> embed_with_cells(const Board& board) {
  // A hub joined to each corner of a cell and to the middle of each side leaves no room inside it.
  const auto vertices = static_cast<VertexId>(board.vertices().size());
  Graph graph(vertices + board.edges().size() + board.cells().size());
  VertexId next = vertices;
  for (const auto [u, v] : board.edges()) {
    join(graph, u, next);
    join(graph, v, next++);
  }
  const VertexId first_hub = next;
  for (const Cell& cell : board.cells()) {
    for (std::size_t i = 0; i < cell.size(); ++i) {
      join(graph, next, cell[i]);
      join(graph, next, vertices + board.find_edge(cell[i], cell[(i + 1) % cell.size()]).value());
    }
    ++next;
  }
  std::optional<RotationSystem> rotation = embed(graph);
  if (!rotation) return std::nullopt;
  rotation->resize(vertices);
  for (VertexId vertex = 0; vertex < vertices; ++vertex) {
    std::vector<VertexId>& around = (*rotation)[vertex];
    std::erase_if(around, [&](VertexId node) { return node >= first_hub; });
    for (VertexId& node : around)
      node = board.edges()[node - vertices].u + board.edges()[node - vertices].v - vertex;
  }
  return rotation;
}

bool cells_fit_the_plane(const Board& board) {
  if (!plain_rotation(board) && !embed_with_cells(board)) return false;
  // Cells that close round a vertex leave no room there for a further cycle, and cells that close
  // over the whole sphere leave no outside.
  const Graph core = core_of(graph_of(board)).graph;
  std::vector<std::vector<std::pair<VertexId, VertexId>>> corners(core.size());
  for (const Cell& cell : board.cells()) {
    for (std::size_t i = 0; i < cell.size(); ++i) {
      corners[cell[i]].emplace_back(cell[(i + 1) % cell.size()],
                                    cell[(i + cell.size() - 1) % cell.size()]);
    }
  }
  std::vector<bool> closed(core.size());
  for (VertexId vertex = 0; vertex < core.size(); ++vertex) {
    std::map<VertexId, VertexId> numbers;
    Graph ring(core[vertex].size());
    const auto number = [&](VertexId next) {
      return numbers.emplace(next, numbers.size()).first->second;
    };
    for (const auto& [a, b] : corners[vertex]) join(ring, number(a), number(b));
    for (const std::vector<VertexId>& chain : components_of(ring)) {
      if (std::ranges::any_of(chain, [&](VertexId i) { return ring[i].size() < 2; })) continue;
      if (chain.size() < ring.size()) return false;
      closed[vertex] = true;
    }
  }
  return std::ranges::none_of(components_of(core), [&](const std::vector<VertexId>& component) {
    return std::ranges::all_of(component, [&](VertexId vertex) { return closed[vertex]; });
  });
}

}  // namespace cycles::detail
