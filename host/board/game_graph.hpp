// A game as a coloured graph for nauty.
#pragma once

#include <span>

#include "board/automorphisms.hpp"
#include "cycles/board.hpp"

namespace cycles::detail {

/// The graph's first nodes are the board's vertices, in the lowest colours, and then come the
/// edges. `cells` replaces the board's own cells. `singled_out` vertices get other colours.
ColouredGraph game_graph(const Board& board, std::span<const Cell> cells,
                         std::span<const Move> arrows = {},
                         std::span<const VertexId> singled_out = {});

}  // namespace cycles::detail
