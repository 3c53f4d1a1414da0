// Mathematica's lists of edges, alone or inside Graph[...].
#include "io/read/readers.hpp"
#include "io/read/tokens.hpp"

namespace cycles::detail {
namespace {

/// The last two are the characters that a notebook shows as the two kinds of edge.
constexpr std::array<std::string_view, 6> kArrows{
    "<->", "->", "\\[UndirectedEdge]", "\\[DirectedEdge]", "\uf3d4", "\uf3d5"};
constexpr std::array<std::string_view, 11> kMathematicaMarks{
    "{", "}", "[", "]", ",", ";", "<->", "->", "\\", "\uf3d4", "\uf3d5"};

/// Reads a list, and gives the number of its items that were bare vertices.
std::size_t read_items(Tokens& tokens, Board& board) {
  const auto vertex = [&] { return board.add_vertex(tokens.word()); };
  const auto pair_up_to = [&](std::string_view close) {
    const VertexId from = vertex();
    tokens.expect(",");
    board.add_edge(from, vertex());
    tokens.expect(close);
  };
  std::size_t vertices = 0;
  tokens.expect("{");
  do {
    if (tokens.take("UndirectedEdge[") || tokens.take("DirectedEdge[")) {
      pair_up_to("]");
    } else if (tokens.take("{")) {
      pair_up_to("}");
    } else if (const VertexId from = vertex();
               std::ranges::any_of(kArrows, [&](auto arrow) { return tokens.take(arrow); })) {
      board.add_edge(from, vertex());
    } else {
      ++vertices;
    }
  } while (tokens.take(","));
  tokens.expect("}");
  return vertices;
}

Board read_expression(Tokens& tokens) {
  Board board;
  const bool is_call = tokens.take("Graph[");
  std::size_t vertices = read_items(tokens, board);
  if (is_call && board.edges().empty() && tokens.take(",")) vertices = read_items(tokens, board);
  if (vertices > 0) throw InputError("an item of this list is no edge");
  if (is_call && tokens.take(","))
    throw InputError("the options of Graph are not read; give EdgeList[g], or export GraphML");
  if (is_call) tokens.expect("]");
  tokens.take(";");
  if (!tokens.at_end()) tokens.fail("nothing more");
  return board;
}

}  // namespace

bool is_mathematica(std::string_view text) {
  if (text.starts_with("Graph[") || text.starts_with("{{")) return true;
  const std::string_view item = text.substr(0, text.find_first_of(",:"));
  return text.starts_with('{') &&
         (item.find("irectedEdge[") != std::string_view::npos ||
          (std::ranges::count(item, '"') % 2 == 0 && text.substr(item.size(), 1) != ":" &&
           std::ranges::any_of(
               kArrows, [&](auto arrow) { return item.find(arrow) != std::string_view::npos; })));
}

std::optional<RawBoard> read_mathematica(Source& source) {
  if (source.ahead().empty()) return std::nullopt;
  const std::string text = whole_text(source);
  Tokens tokens(text, kMathematicaMarks);
  RawBoard raw;
  raw.board = at_place([&] { return fmt::format("{}:{}", source.name(), tokens.line()); },
                       [&] { return read_expression(tokens); });
  return raw;
}

}  // namespace cycles::detail
