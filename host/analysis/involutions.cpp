#include <fmt/format.h>

#include <algorithm>

#include "analysis/symmetry.hpp"
#include "base/text.hpp"
#include "cycles/notation.hpp"
#include "cycles/pairing.hpp"

namespace cycles {
namespace {

/// A cell that shares a pair of edges with its image, and is not that image.
std::optional<Cell> part_involutive(const Board& board, const std::vector<VertexId>& partner) {
  for (const Cell& cell : board.cells()) {
    std::set<EdgeId> edges;
    for (std::size_t i = 0; i < cell.size(); ++i)
      edges.insert(*board.find_edge(cell[i], cell[(i + 1) % cell.size()]));
    const auto kept = static_cast<std::size_t>(std::ranges::count_if(edges, [&](EdgeId edge) {
      return edges.contains(
          *board.find_edge(partner[board.edges()[edge].u], partner[board.edges()[edge].v]));
    }));
    if (kept != 0 && kept != edges.size()) return cell;
  }
  return std::nullopt;
}

Involution describe(const Board& board, const std::vector<VertexId>& partner,
                    const std::vector<EdgeId>& rogue) {
  Involution involution{partner, std::nullopt, {}, {}};
  std::vector<EdgeId> own;
  for (EdgeId edge = 0; edge < board.edges().size(); ++edge) {
    const auto [u, v] = board.edges()[edge];
    const EdgeId image = *board.find_edge(partner[u], partner[v]);
    if (image == edge) own.push_back(edge);
    if (image > edge && std::ranges::count(rogue, edge) == 0)
      involution.mirror.pairs.emplace_back(Move{u, v}, Move{partner[v], partner[u]});
  }
  if (const std::optional<Cell> cell = part_involutive(board, partner)) {
    involution.obstacle = fmt::format("the cell {} is part-involutive", format_cell(board, *cell));
  } else if (own.size() > 1) {
    involution.obstacle = detail::counted(own.size(), "edge") + " are their own partners";
  } else if (own.empty()) {
    involution.winner = Player::second;
  } else if (const auto [u, v] = board.edges()[own[0]];
             partner[u] == u || std::ranges::count(rogue, own[0]) > 0) {
    involution.obstacle =
        fmt::format("{} is its own partner, {}", format_edge(board, own[0]),
                    partner[u] == u ? "with its ends fixed" : "and cannot be marked");
  } else {
    involution.winner = Player::first;
    involution.mirror.opening = Move{u, v};
  }
  involution.mirror.player = involution.winner;
  return involution;
}

}  // namespace

std::vector<Involution> find_involutions(const Board& board) {
  const std::vector<EdgeId> rogue = Position(board).unmarkable_edges();
  std::vector<Involution> found;
  for (const std::vector<VertexId>& image : detail::automorphisms(board, 2000)) {
    const auto returns = [&](const Edge& edge) {
      return image[image[edge.u]] == edge.u && image[image[edge.v]] == edge.v;
    };
    const auto moves = [&](const Edge& edge) {
      return image[edge.u] != edge.u || image[edge.v] != edge.v;
    };
    if (std::ranges::all_of(board.edges(), returns) && std::ranges::any_of(board.edges(), moves))
      found.push_back(describe(board, image, rogue));
  }
  std::ranges::stable_partition(
      found, [](const Involution& involution) { return involution.winner.has_value(); });
  return found;
}

}  // namespace cycles
