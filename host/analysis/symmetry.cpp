#include "analysis/symmetry.hpp"

#include <algorithm>

#include "board/game_graph.hpp"
#include "board/group.hpp"

namespace cycles::detail {

std::vector<std::vector<VertexId>> automorphisms(const Board& board, std::size_t most) {
  const auto vertices = static_cast<u32>(board.vertices().size());
  return generate(vertices,
                  find_automorphisms(game_graph(board, board.cells()), vertices).generators, most);
}

std::vector<BoardSymmetry> symmetries_keeping(const Position& position) {
  const std::set<Move> arrows(position.played().begin(), position.played().end());
  std::vector<BoardSymmetry> kept;
  for (const std::vector<VertexId>& image : automorphisms(position.board(), 128)) {
    for (const bool reverses : {false, true}) {
      BoardSymmetry symmetry{image, reverses};
      if (std::ranges::all_of(arrows, [&](Move move) { return arrows.contains(symmetry(move)); }))
        kept.push_back(std::move(symmetry));
    }
  }
  return kept;
}

}  // namespace cycles::detail
