// A game as a coloured graph for nauty.
#pragma once

#include <span>

#include "board/automorphisms.hpp"
#include "cycles/board.hpp"

namespace cycles::detail {

/// Its first nodes are the board's vertices, in the lowest colours, then come its edges. The cells
/// stand in for the board's own. `singled_out` vertices get colours apart.
ColouredGraph game_graph(const Board& board, std::span<const Cell> cells,
                         std::span<const Move> arrows = {},
                         std::span<const VertexId> singled_out = {});

}  // namespace cycles::detail
