// Different spellings of one name. The first is kept, since saved work knows a board by its names.
#include <fmt/format.h>
#include <utf8proc.h>

#include <cstdlib>
#include <map>
#include <memory>
#include <utility>

#include "base/text.hpp"
#include "io/read/raw_board.hpp"

namespace cycles::detail {
namespace {

std::string usual_spelling(std::string_view name, bool is_number) {
  // pandas writes 2.0 throughout a column of whole numbers that once had a gap.
  if (is_number && name.ends_with(".0") && parse_number(name)) name.remove_suffix(2);
  return composed(name);
}

/// The same for "Elm", "elm." and "elm" in full-width letters.
std::string loose_spelling(std::string name) {
  if (name.ends_with('.')) name.pop_back();
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> loose(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
  return loose ? reinterpret_cast<const char*>(loose.get()) : name;
}

}  // namespace

void check_lookalikes(RawBoard& raw) {
  std::map<std::string, VertexId> seen;
  bool noted = false;
  const Graph graph = graph_of(raw.board);
  for (VertexId vertex = 0; vertex < graph.size(); ++vertex) {
    const std::string& name = raw.board.vertices()[vertex].name;
    if (!raw.cells_listed && trimmed(name) != name && raw.board.find_vertex(trimmed(name))) {
      throw InputError(
          fmt::format("{} and {} differ only in spaces; spell them alike if they are one "
                      "vertex, and else rename one",
                      detail::quoted(trimmed(name)), detail::quoted(name)));
    }
    const VertexId first = seen.emplace(loose_spelling(name), vertex).first->second;
    const std::string& other = raw.board.vertices()[first].name;
    // Mathematicians do use a and A, so there it takes a loose end to suggest a slip.
    const bool has_leaf = graph[vertex].size() == 1 || graph[first].size() == 1;
    if (first == vertex || (name.size() == 1 && other.size() == 1 && !has_leaf)) continue;
    if (std::exchange(noted, true)) continue;
    raw.notes.push_back(fmt::format("{} and {} are taken for two vertices", detail::quoted(other),
                                    detail::quoted(name)));
  }
}

void merge_spellings(RawBoard& raw) {
  const Board& given = raw.board;
  std::map<std::string, VertexId> ids;
  std::vector<VertexId> image;
  for (const Vertex& vertex : given.vertices()) {
    image.push_back(
        ids.emplace(usual_spelling(vertex.name, raw.names_are_numbers), ids.size()).first->second);
  }
  if (ids.size() == image.size()) return;

  Board merged(given.name());
  for (VertexId old = 0; old < image.size(); ++old) {
    const Vertex& vertex = given.vertices()[old];
    if (image[old] == merged.vertices().size()) merged.add_vertex(vertex.name);
    const Vertex& kept = merged.vertices()[image[old]];
    if (raw.rotation && kept.name != vertex.name)
      throw InputError(detail::quoted(kept.name) + " is spelled in two ways; use one");
    if (vertex.point && kept.point.value_or(*vertex.point) != *vertex.point)
      throw InputError(detail::quoted(kept.name) + " is spelled in two ways, with two positions");
    if (vertex.point) merged.set_point(image[old], *vertex.point);
    if (vertex.free) merged.set_free(image[old]);
  }
  Bends bends;
  for (EdgeId old = 0; old < given.edges().size(); ++old) {
    const EdgeId edge = merged.add_edge(image[given.edges()[old].u], image[given.edges()[old].v]);
    if (raw.bends.contains(old) && merged.edges()[edge].u == image[given.edges()[old].u])
      bends.emplace(edge, raw.bends[old]);
  }
  for (Cell cell : given.cells()) {
    for (VertexId& vertex : cell) vertex = image[vertex];
    merged.add_cell(cell);
  }
  for (Move& arrow : raw.arrows) arrow = {image[arrow.from], image[arrow.to]};
  raw.board = std::move(merged);
  raw.bends = std::move(bends);
}

}  // namespace cycles::detail
