// The games that a graph gives in its embeddings, and the one to take when the user names none.
#pragma once

#include <span>

#include "board/plane/faces.hpp"

namespace cycles::detail {

/// The most edges of a board whose cells are worked out and not listed.
inline constexpr std::size_t kMaxEmbeddedEdges = 5000;

using Cells = std::vector<Cell>;

/// A planar graph. The board's own cells are ignored.
struct Unembedded {
  const Board& board;
  std::span<const Move> arrows = {};
  const RotationSystem* rotation = nullptr;  ///< If given, only the outer faces are open.
};

struct ChosenGame {
  Cells cells;
  bool others = false;  ///< Another choice gives another game.
};

/// The game whose outer face has the longest walk, with components side by side. With `outer`, that
/// face has these vertices, and if it can, no others; throws InputError if none has them.
ChosenGame usual_game(const Unembedded& graph, std::span<const VertexId> outer = {});

/// Each game once, up to isomorphism. Throws LimitError if there are too many embeddings to go
/// through.
std::vector<Cells> all_games(const Unembedded& graph);

}  // namespace cycles::detail
