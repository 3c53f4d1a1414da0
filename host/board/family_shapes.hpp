// The families' graphs, names and drawings. docs/boards.md lists the vertex names, which are part
// of the interface. Each function throws InputError for sizes that make no simple board.
#pragma once

#include <vector>

#include "cycles/board.hpp"

namespace cycles::detail::shapes {

using Sizes = std::vector<int>;

void cycle(Board& board, const Sizes& sizes);
void line(Board& board, const Sizes& sizes);
void spokes(Board& board, const Sizes& sizes);
void lollipop(Board& board, const Sizes& sizes);
void lock(Board& board, const Sizes& sizes);
void theta(Board& board, const Sizes& sizes);
void house(Board& board, const Sizes& sizes);
void grid(Board& board, const Sizes& sizes);
void wheel(Board& board, const Sizes& sizes);
void fan(Board& board, const Sizes& sizes);
void strip(Board& board, const Sizes& sizes);
void prism(Board& board, const Sizes& sizes);
void friendship(Board& board, const Sizes& sizes);

}  // namespace cycles::detail::shapes
