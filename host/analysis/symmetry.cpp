#include "analysis/symmetry.hpp"

#include <algorithm>

#include "board/automorphisms.hpp"
#include "board/group.hpp"
#include "board/hanging_trees.hpp"

namespace cycles::detail {

std::vector<std::vector<VertexId>> automorphisms(const Board& board, std::size_t most) {
  const auto vertices = static_cast<u32>(board.vertices().size());
  const ColouredGraph graph = game_graph(board, board.cells());
  const HangingTrees trees(graph);
  // Each generator at least doubles the group, so this many are more than can be listed.
  constexpr std::size_t kMostTwins = 16;
  if (trees.twins().size() <= kMostTwins)
    return generate(vertices, find_automorphisms(graph, vertices).generators, most);
  std::vector<Permutation> generators =
      find_automorphisms(trees.core(), static_cast<u32>(trees.core().colours.size())).generators;
  for (Permutation& generator : generators) generator = trees.extended(generator, vertices);
  for (const auto& twins : std::span(trees.twins()).first(kMostTwins))
    trees.swap_twins(twins, generators.emplace_back(trivial_group(vertices).front()));
  return generate(vertices, generators, most);
}

std::vector<Strategy::Symmetry> symmetries_keeping(const Position& position) {
  const std::set<Move> arrows(position.played().begin(), position.played().end());
  std::vector<Strategy::Symmetry> kept;
  for (const std::vector<VertexId>& image : automorphisms(position.board(), 128)) {
    for (const bool reverses : {false, true}) {
      Strategy::Symmetry symmetry{image, reverses};
      if (std::ranges::all_of(arrows, [&](Move move) { return arrows.contains(symmetry(move)); }))
        kept.push_back(std::move(symmetry));
    }
  }
  return kept;
}

}  // namespace cycles::detail
