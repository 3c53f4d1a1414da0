// Tells whether two positions are the same, whatever the order of the files that they came from.
#pragma once

#include <string>

#include "cycles/position.hpp"

namespace cycles::detail {

/// Equal for two positions that differ only in the order of their vertices, edges, cells and moves.
std::string identity_of(const Position& position);

/// Carries a move over to another copy of the board, by vertex names.
Move translated(Move move, const Board& from, const Board& to);

}  // namespace cycles::detail
