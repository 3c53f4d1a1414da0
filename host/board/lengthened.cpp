#include "board/lengthened.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cycles/errors.hpp"
#include "cycles/notation.hpp"

namespace cycles::detail {
namespace {

/// The new vertices of a thread, from its start to its end.
std::vector<VertexId> add_inner_vertices(Board& longer, const Board& board, EdgeLength length) {
  const Vertex& from = board.vertices()[length.ends.from];
  const Vertex& to = board.vertices()[length.ends.to];
  std::vector<VertexId> inner;
  for (std::size_t i = 1; i < length.edges; ++i) {
    const std::string name = fmt::format("{}_{}_{}", from.name, to.name, i);
    const std::size_t before = longer.vertices().size();
    inner.push_back(longer.add_vertex(name));
    if (inner.back() != before)
      throw InputError(
          fmt::format("a thread needs the name {}, which another vertex has", format_name(name)));
    if (!from.point || !to.point) continue;
    const double share = static_cast<double>(i) / static_cast<double>(length.edges);
    longer.set_point(inner.back(), {std::lerp(from.point->x, to.point->x, share),
                                    std::lerp(from.point->y, to.point->y, share)});
  }
  return inner;
}

}  // namespace

Board lengthened(const Board& board, std::span<const EdgeLength> lengths) {
  Board longer(board.name());
  longer.set_origin(board.origin());
  longer.set_other_embeddings(board.other_embeddings());
  for (const Vertex& vertex : board.vertices()) {
    const VertexId same = longer.add_vertex(vertex.name);
    if (vertex.point) longer.set_point(same, *vertex.point);
    if (vertex.free) longer.set_free(same);
  }
  // For each edge, from its u to its v.
  std::vector<std::vector<VertexId>> inside(board.edges().size());
  for (const EdgeLength& length : lengths) {
    const EdgeId edge = board.find_edge(length.ends.from, length.ends.to).value();
    inside[edge] = add_inner_vertices(longer, board, length);
    if (board.edges()[edge].u != length.ends.from) std::ranges::reverse(inside[edge]);
  }
  for (EdgeId edge = 0; edge < inside.size(); ++edge) {
    VertexId at = board.edges()[edge].u;
    for (const VertexId next : inside[edge]) longer.add_edge(std::exchange(at, next), next);
    longer.add_edge(at, board.edges()[edge].v);
  }
  for (const Cell& corners : board.cells()) {
    Cell cell;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const EdgeId edge = board.find_edge(corners[i], corners[(i + 1) % corners.size()]).value();
      cell.push_back(corners[i]);
      if (board.edges()[edge].u == corners[i]) {
        cell.insert(cell.end(), inside[edge].begin(), inside[edge].end());
      } else {
        cell.insert(cell.end(), inside[edge].rbegin(), inside[edge].rend());
      }
    }
    longer.add_cell(cell);
  }
  return longer;
}

}  // namespace cycles::detail
