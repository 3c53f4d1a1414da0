// Lin's Build-a-Board: blocks joined in a row.
#pragma once

#include <span>

#include "cycles/board.hpp"

namespace cycles::detail {

struct ChainBlock {
  enum Kind : std::uint8_t { cycle, line, spokes, loop } kind;
  int size;
};

/// Throws InputError if a block cannot stand where it does.
void build_chain(Board& board, std::span<const ChainBlock> blocks);

}  // namespace cycles::detail
