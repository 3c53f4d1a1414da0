#include "board/cell_spec.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail {
namespace {

constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

std::vector<VertexId> add_vertices(Board& board, std::string_view word, bool dotted) {
  std::vector<std::string_view> names = split_at(word, ".");
  if (!dotted) {
    names.clear();
    for (std::size_t i = 0; i < word.size(); ++i) names.push_back(word.substr(i, 1));
  }
  std::vector<VertexId> vertices;
  for (const std::string_view name : names) {
    if (name.empty() || !std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c); }))
      throw InputError(detail::quoted(word) + " is not a row of letters or digits");
    vertices.push_back(board.add_vertex(name));
  }
  if (vertices.size() < 2) throw InputError(detail::quoted(word) + " has fewer than two vertices");
  return vertices;
}

}  // namespace

void build_from_cell_spec(Board& board, std::string_view text) {
  const bool dotted = text.find('.') != std::string_view::npos;
  const std::size_t plus = text.find('+');
  if (plus != 0) {
    for (const std::string_view cell : split_at(text.substr(0, plus), ","))
      board.add_cell(add_vertices(board, cell, dotted));
  }
  if (plus == std::string_view::npos) return;
  for (const std::string_view path : split_at(text.substr(plus + 1), ","))
    board.add_path(add_vertices(board, path, dotted));
}

std::string cell_spec(const Board& board, const std::vector<Cell>& cells) {
  const bool dotted = board.vertices().size() > kLetters.size();
  std::vector<bool> written(board.edges().size());
  std::string text = "cells:";
  const auto write = [&](VertexId vertex, bool first) {
    if (!first && dotted) text += '.';
    if (first && text.back() != ':' && text.back() != '+') text += ',';
    text += dotted ? std::to_string(vertex) : std::string(1, kLetters[vertex]);
  };
  for (const Cell& cell : cells) {
    for (std::size_t i = 0; i < cell.size(); ++i) {
      write(cell[i], i == 0);
      written[board.find_edge(cell[i], cell[(i + 1) % cell.size()]).value()] = true;
    }
  }
  if (std::ranges::find(written, false) != written.end()) text += '+';
  for (std::size_t first = 0; first < written.size(); ++first) {
    if (written[first]) continue;
    VertexId end = board.edges()[first].u;
    write(end, true);
    for (std::size_t edge = first; edge < written.size(); ++edge) {
      const auto [u, v] = board.edges()[edge];
      if (written[edge] || (u != end && v != end)) continue;
      end = u == end ? v : u;
      write(end, false);
      written[edge] = true;
    }
  }
  return text;
}

}  // namespace cycles::detail
