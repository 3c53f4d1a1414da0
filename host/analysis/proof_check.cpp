// The referee's check of a proof by symmetry. It takes nothing from the search.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "cycles/notation.hpp"
#include "cycles/proof.hpp"

namespace cycles {
namespace {

void require_of_proof(bool condition, const std::function<std::string()>& fault) {
  if (!condition) throw std::runtime_error("the proof fails: " + fault());
}

std::vector<EdgeId> partner_edges(const Board& board, const std::vector<VertexId>& partner) {
  const auto& vertices = board.vertices();
  require_of_proof(partner.size() == vertices.size(),
                   [] { return "not every vertex has a partner"; });
  for (VertexId vertex = 0; vertex < vertices.size(); ++vertex) {
    const auto name = [&] { return format_name(vertices[vertex].name); };
    require_of_proof(partner[vertex] < partner.size() && partner[partner[vertex]] == vertex,
                     [&] { return name() + " is not the partner of its partner"; });
    require_of_proof(vertices[vertex].free == vertices[partner[vertex]].free,
                     [&] { return "just one of " + name() + " and its partner is free"; });
  }
  std::vector<EdgeId> images;
  for (EdgeId edge = 0; edge < board.edges().size(); ++edge) {
    const auto [u, v] = board.edges()[edge];
    const std::optional<EdgeId> image = board.find_edge(partner[u], partner[v]);
    require_of_proof(image.has_value(),
                     [&] { return "the partner of " + format_edge(board, edge) + " is no edge"; });
    images.push_back(*image);
  }
  return images;
}

void check_partner_cells(const Board& board, const std::vector<EdgeId>& images) {
  std::map<std::set<EdgeId>, const Cell*> cells;
  for (const Cell& cell : board.cells()) {
    std::set<EdgeId> edges;
    for (std::size_t i = 0; i < cell.size(); ++i)
      edges.insert(board.find_edge(cell[i], cell[(i + 1) % cell.size()]).value());
    cells.emplace(edges, &cell);
  }
  for (const auto& cell : cells) {
    const std::set<EdgeId>& edges = cell.first;
    const auto name = [&] { return "the cell " + format_cell(board, *cell.second); };
    std::set<EdgeId> image;
    for (const EdgeId edge : edges) image.insert(images[edge]);
    require_of_proof(cells.contains(image),
                     [&] { return "the partner of " + name() + " is no cell"; });
    require_of_proof(
        image == edges ||
            std::ranges::none_of(image, [&](EdgeId edge) { return edges.contains(edge); }),
        [&] { return name() + " shares an edge with its partner"; });
  }
}

}  // namespace

Player verify_proof(const Board& board, const std::vector<VertexId>& partner) {
  const std::vector<EdgeId> images = partner_edges(board, partner);
  check_partner_cells(board, images);
  std::vector<EdgeId> own;
  for (EdgeId edge = 0; edge < images.size(); ++edge) {
    if (images[edge] == edge) own.push_back(edge);
  }
  if (own.empty()) return Player::second;
  const auto name = [&] { return format_edge(board, own[0]); };
  require_of_proof(own.size() == 1, [&] {
    return fmt::format("{} and {} are both their own partners", name(), format_edge(board, own[1]));
  });
  const VertexId end = board.edges()[own[0]].u;
  require_of_proof(partner[end] != end,
                   [&] { return name() + " is its own partner, with its ends fixed"; });
  const auto degree = std::ranges::count_if(
      board.edges(), [&](const Edge& edge) { return edge.u == end || edge.v == end; });
  require_of_proof(degree > 1 || board.vertices()[end].free,
                   [&] { return name() + " is its own partner, and cannot be marked"; });
  return Player::first;
}

}  // namespace cycles
