// The symmetries that a reader of a drawing sees: of the board, with or without reversing every
// arrow.
#pragma once

#include "cycles/strategy.hpp"

namespace cycles::detail {

/// The automorphisms that keep the cells and the free vertices, the identity first. Of more than
/// `most`, a subgroup.
std::vector<std::vector<VertexId>> automorphisms(const Board& board, std::size_t most);

/// A group of at most a few hundred that keep the arrows too, the identity first.
std::vector<Strategy::Symmetry> symmetries_keeping(const Position& position);

}  // namespace cycles::detail
