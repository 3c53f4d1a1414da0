// Mathematica's lists of edges, alone or inside Graph[...].
#include "io/read/attributes.hpp"
#include "io/read/readers.hpp"
#include "io/read/tokens.hpp"

namespace cycles::detail {
namespace {

/// Undirected and directed in turn. The last two are the characters that a notebook shows.
constexpr std::array<std::string_view, 6> kArrows{
    "<->", "->", "\\[UndirectedEdge]", "\\[DirectedEdge]", "\uf3d4", "\uf3d5"};
constexpr std::array<std::string_view, 11> kMathematicaMarks{
    "{", "}", "[", "]", ",", ";", "<->", "->", "\\", "\uf3d4", "\uf3d5"};

/// Reads a list, and gives the number of its items that were bare vertices.
std::size_t read_items(Tokens& tokens, AttributedGraph& graph) {
  const auto pair_up_to = [&](std::string_view close) {
    const std::string from = tokens.word();
    tokens.expect(",");
    graph.join(from, tokens.word());
    if (!tokens.take(close))
      throw InputError(
          "an edge has two ends, and this item has more; give EdgeList[g], or for a matrix "
          "EdgeList[AdjacencyGraph[m]]");
  };
  std::size_t vertices = 0;
  tokens.expect("{");
  do {
    if (const bool is_arrow = tokens.take("DirectedEdge[");
        is_arrow || tokens.take("UndirectedEdge[")) {
      pair_up_to("]");
      graph.arrows += is_arrow ? 1 : 0;
    } else if (tokens.take("{")) {
      pair_up_to("}");
    } else {
      const std::string from = tokens.word();
      std::size_t kind = 0;
      while (kind < kArrows.size() && !tokens.take(kArrows[kind])) ++kind;
      if (kind < kArrows.size()) {
        graph.join(from, tokens.word());
        graph.arrows += kind % 2;
      } else {
        graph.mention(from);
        ++vertices;
      }
    }
  } while (tokens.take(","));
  tokens.expect("}");
  return vertices;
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

AttributedGraph read_mathematica(const std::string& text, std::size_t& line) {
  Tokens tokens(text, kMathematicaMarks, line);
  AttributedGraph graph;
  const bool is_call = tokens.take("Graph[");
  std::size_t vertices = read_items(tokens, graph);
  if (is_call && graph.edges.empty() && tokens.take(",")) vertices = read_items(tokens, graph);
  if (vertices > 0) throw InputError("an item of this list is no edge");
  if (is_call && tokens.take(","))
    throw InputError("the options of Graph are not read; give EdgeList[g], or export GraphML");
  if (is_call) tokens.expect("]");
  tokens.take(";");
  if (!tokens.at_end()) tokens.fail("nothing more");
  return graph;
}

}  // namespace cycles::detail
