#include "analysis/involutions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/symmetry.hpp"
#include "base/text.hpp"
#include "board/patterns.hpp"
#include "cycles/notation.hpp"

namespace cycles {
namespace {

using namespace detail;

/// A cell that shares a pair of edges with its image, and is not that image.
std::optional<Cell> part_involutive(const Board& board, const std::vector<VertexId>& partner) {
  for (const Cell& cell : board.cells()) {
    std::set<EdgeId> edges;
    for (const Dart dart : darts_round(board, cell)) edges.insert(edge_of(dart));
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
    if (image > edge && !std::ranges::binary_search(rogue, edge))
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

std::optional<Involution> detail::as_involution(const Board& board,
                                                const std::vector<VertexId>& partner,
                                                const std::vector<EdgeId>& rogue) {
  const auto returns = [&](const Edge& edge) {
    return partner[partner[edge.u]] == edge.u && partner[partner[edge.v]] == edge.v;
  };
  const auto moves = [&](const Edge& edge) {
    return partner[edge.u] != edge.u || partner[edge.v] != edge.v;
  };
  if (!std::ranges::all_of(board.edges(), returns) || std::ranges::none_of(board.edges(), moves))
    return std::nullopt;
  return describe(board, partner, rogue);
}

std::vector<Involution> find_involutions(const Board& board) {
  constexpr std::size_t kMostSymmetries = 2000;
  constexpr std::size_t kMostImages = 200'000;  // Of vertices, under all of them.
  const std::size_t most =
      std::clamp<std::size_t>(kMostImages / (board.vertices().size() + 1), 2, kMostSymmetries);
  const std::vector<EdgeId> rogue = Position(board).unmarkable_edges();
  std::vector<Involution> found;
  for (const std::vector<VertexId>& image : detail::automorphisms(board, most)) {
    if (auto involution = detail::as_involution(board, image, rogue))
      found.push_back(std::move(*involution));
  }
  std::ranges::stable_partition(
      found, [](const Involution& involution) { return involution.winner.has_value(); });
  return found;
}

}  // namespace cycles
