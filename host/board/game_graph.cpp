#include "board/automorphisms.hpp"

#include <fmt/format.h>

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>

#include "board/hanging_trees.hpp"
#include "board/patterns.hpp"
#include "cycles/errors.hpp"

namespace cycles {

detail::ColouredGraph detail::game_graph(const Board& board, std::span<const Cell> cells,
                                         std::span<const Move> arrows,
                                         std::span<const VertexId> singled_out) {
  enum Colour : std::uint8_t { kBound, kFree, kSingledOut, kEdge = 4, kCell, kArrowHead };
  ColouredGraph graph;
  for (const Vertex& vertex : board.vertices()) graph.add_node(vertex.free ? kFree : kBound);
  for (const VertexId vertex : singled_out) graph.colours[vertex] |= kSingledOut;
  const auto first_edge = static_cast<std::uint32_t>(board.vertices().size());
  for (const auto [u, v] : board.edges()) {
    const std::uint32_t node = graph.add_node(kEdge);
    graph.join(node, u);
    graph.join(node, v);
  }
  for (const Cell& cell : cells) {
    const std::uint32_t node = graph.add_node(kCell);
    for (const Dart dart : darts_round(board, cell)) graph.join(node, first_edge + edge_of(dart));
  }
  for (const Move arrow : arrows) {
    const std::uint32_t node = graph.add_node(kArrowHead);
    graph.join(node, first_edge + board.find_edge(arrow.from, arrow.to).value());
    graph.join(node, arrow.to);
  }
  return graph;
}

std::string count_symmetries(const Board& board) {
  constexpr double kMostDigits = 4000;
  const detail::HangingTrees trees(detail::game_graph(board, board.cells()));
  detail::Automorphisms group;
  try {
    group = find_automorphisms(trees.core(), 0);
  } catch (const LimitError&) {
    return "too many to count";
  }
  std::vector<std::uint32_t>& factors = group.order_factors;
  factors.insert(factors.end(), trees.order_factors().begin(), trees.order_factors().end());
  double digits = 0;
  for (const std::uint32_t factor : factors) digits += std::log10(factor);
  if (digits > kMostDigits)
    return fmt::format("about {:.2f}e{:.0f}", std::pow(10, digits - std::floor(digits)),
                       std::floor(digits));
  boost::multiprecision::cpp_int order = 1;
  for (const std::uint32_t factor : factors) order *= factor;
  return order.str();
}

}  // namespace cycles
