#include "io/write/attributed.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace cycles::detail {
namespace {

/// Percent-encoding, of what DOT and XML cannot carry and of these characters too.
std::string encoded(std::string_view text, std::string_view more) {
  std::string code;
  const bool printable = is_printable(text);
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = byte >= ' ' && (printable || byte < 0x7f) && c != '\\' &&
                       more.find(c) == std::string_view::npos;
    code += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return code;
}

std::string word(const Board& board, VertexId vertex) {
  return encoded(board.vertices()[vertex].name, "% ;");
}

std::string lists_text(const Board& board, const std::vector<std::vector<VertexId>>& lists) {
  std::string text;
  for (const std::vector<VertexId>& list : lists) {
    if (!text.empty()) text += ';';
    for (const VertexId vertex : list) text += (text.empty() ? "" : " ") + word(board, vertex);
  }
  return text;
}

}  // namespace

AttributedGraph attributed(const Position& position) {
  const Board& board = position.board();
  AttributedGraph graph;
  graph.attributes["title"] = encoded(board.name(), "%");
  graph.attributes["cells"] = board.cells().empty() ? "none" : lists_text(board, board.cells());
  std::vector<std::vector<VertexId>> played;
  for (const Move move : position.played()) played.push_back({move.from, move.to});
  if (!played.empty()) graph.attributes["played"] = lists_text(board, played);
  if (const std::optional<Rules> rules = position.rules())
    graph.attributes["rules"] = name_of(*rules);
  for (const Vertex& vertex : board.vertices()) {
    std::string id = encoded(vertex.name, "");
    Attributes attributes;
    if (id != vertex.name || trimmed(id) != id) {
      attributes["cycles_name"] = id = encoded(vertex.name, "% ");
      while (board.find_vertex(id)) id += '_';
    }
    if (vertex.point)
      attributes.insert(
          {{"x", fmt::format("{}", vertex.point->x)}, {"y", fmt::format("{}", vertex.point->y)}});
    if (vertex.free) attributes["free"] = "true";
    graph.nodes.emplace_back(std::move(id), std::move(attributes));
  }
  for (const auto [u, v] : board.edges())
    graph.edges.emplace_back(graph.nodes[u].first, graph.nodes[v].first);
  return graph;
}

}  // namespace cycles::detail
