// Different spellings of one name. The first is kept, since saved work knows a board by its names.
#include <fmt/format.h>
#include <utf8proc.h>

#include <cmath>
#include <cstdlib>
#include <map>
#include <memory>
#include <utility>

#include "base/message.hpp"
#include "base/text.hpp"
#include "io/read/raw_board.hpp"

namespace cycles::detail {
namespace {

/// The same for "Elm", "elm." and "elm" in full-width letters.
std::string loose_spelling(std::string name) {
  if (name.ends_with('.')) name.pop_back();
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> loose(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
  return loose ? reinterpret_cast<const char*>(loose.get()) : name;
}

}  // namespace

void check_lookalikes(RawBoard& raw, Format given) {
  // People type these formats. In those that programs write, the names are as they were meant.
  const bool is_typed = given == Format::automatic &&
                        (raw.format == Format::board || raw.format == Format::edge_list ||
                         raw.format == Format::adjacency_list);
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
    if (is_typed && name.size() + other.size() > 2) {
      throw InputError(message(
          "{} and {} could be one vertex; spell them alike, or give `format = {}` if they are two",
          detail::quoted(other), detail::quoted(name), name_of(raw.format)));
    }
    if (std::exchange(noted, true)) continue;
    raw.notes.push_back(fmt::format("{} and {} are taken for two vertices", detail::quoted(other),
                                    detail::quoted(name)));
  }
}

VertexId RawBoard::vertex(const std::string& name) {
  if (const std::optional<VertexId> known = board.find_vertex(name)) return *known;
  // pandas writes 2.0 throughout a column of whole numbers that once had a gap, and Excel 2E+00.
  const double number = parse_number(name).value_or(0.5);
  const bool is_whole = names_are_numbers && name.find_first_of(".+") != std::string::npos &&
                        number == std::floor(number) && std::abs(number) < 1e15;
  const std::string usual = is_whole ? fmt::format("{:.0f}", number) : name;
  const auto [spelling, is_new] = by_spelling.emplace(composed(usual), 0);
  if (is_new) spelling->second = board.add_vertex(name);
  return spelling->second;
}

}  // namespace cycles::detail
