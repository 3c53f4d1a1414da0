// A whole board as one word that needs no quotes in a shell: `cells:abc,acd+ae` has two cells and
// one further path. A vertex is a letter, or, if the word has dots, what stands between them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cycles/board.hpp"

namespace cycles::detail {

/// Adds what stands after `cells:`. Throws InputError.
void build_from_cell_spec(Board& board, std::string_view text);

/// The graph and its cells, with the vertices named afresh by their numbers.
std::string cell_spec(const Board& board, const std::vector<Cell>& cells);

// Lin's Build-a-Board: blocks joined in a row.

struct ChainBlock {
  enum Kind : std::uint8_t { cycle, line, spokes, loop } kind;
  int size;
};

/// Throws InputError if a block cannot stand where it does.
void build_chain(Board& board, std::span<const ChainBlock> blocks);

}  // namespace cycles::detail
