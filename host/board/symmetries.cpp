#include <boost/multiprecision/cpp_int.hpp>

#include "board/automorphisms.hpp"
#include "cycles/board.hpp"

namespace cycles {

std::string count_symmetries(const Board& board) {
  enum Colour : std::uint8_t { kBound, kFree, kEdge, kCell };
  detail::ColouredGraph graph;
  for (const Vertex& vertex : board.vertices()) graph.add_node(vertex.free ? kFree : kBound);
  const auto first_edge = static_cast<std::uint32_t>(board.vertices().size());
  for (const auto [u, v] : board.edges()) {
    const std::uint32_t node = graph.add_node(kEdge);
    graph.join(node, u);
    graph.join(node, v);
  }
  for (const Cell& cell : board.cells()) {
    const std::uint32_t node = graph.add_node(kCell);
    for (std::size_t i = 0; i < cell.size(); ++i) {
      graph.join(node, first_edge + board.find_edge(cell[i], cell[(i + 1) % cell.size()]).value());
    }
  }
  boost::multiprecision::cpp_int order = 1;
  for (const std::uint32_t factor : find_automorphisms(graph, 0).order_factors) order *= factor;
  return order.str();
}

}  // namespace cycles
