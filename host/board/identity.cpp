#include "board/identity.hpp"

#include "cycles/notation.hpp"

namespace cycles::detail {

std::string identity_of(const Position& position) {
  const Board& board = position.board();
  const auto name = [&](VertexId vertex) { return format_name(board.vertices()[vertex].name); };
  const auto edge = [&](VertexId u, VertexId v) {
    return std::min(name(u), name(v)) + ':' + std::max(name(u), name(v));
  };
  const auto joined = [](const std::set<std::string>& words, char separator) {
    std::string text;
    for (const std::string& word : words) text += word + separator;
    return text;
  };
  std::set<std::string> lines;
  for (const auto [u, v] : board.edges()) {
    lines.insert("edge " + edge(u, v));
    for (const VertexId end : {u, v}) {
      if (board.vertices()[end].free) lines.insert("free " + name(end));
    }
  }
  for (const Cell& cell : board.cells()) {
    std::set<std::string> edges;
    for (std::size_t i = 0; i < cell.size(); ++i)
      edges.insert(edge(cell[i], cell[(i + 1) % cell.size()]));
    lines.insert("cell " + joined(edges, ' '));
  }
  for (const Move move : position.played()) lines.insert("arrow " + format_move(board, move));
  return joined(lines, '\n');
}

Move translated(Move move, const Board& from, const Board& to) {
  const auto there = [&](VertexId vertex) {
    return to.find_vertex(from.vertices()[vertex].name).value();
  };
  return {there(move.from), there(move.to)};
}

}  // namespace cycles::detail
