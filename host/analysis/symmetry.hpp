// The symmetries that a reader of a drawing sees: of the board, with or without reversing every
// arrow.
#pragma once

#include <vector>

#include "cycles/position.hpp"

namespace cycles::detail {

struct BoardSymmetry {
  std::vector<VertexId> image;
  bool reverses = false;

  Move operator()(Move move) const {
    return reverses ? Move{image[move.to], image[move.from]}
                    : Move{image[move.from], image[move.to]};
  }
};

/// The automorphisms that keep the cells and the free vertices, the identity first. Of more than
/// `most`, a subgroup.
std::vector<std::vector<VertexId>> automorphisms(const Board& board, std::size_t most);

/// A group of at most a few hundred that keep the arrows too, the identity first.
std::vector<BoardSymmetry> symmetries_retention(const Position& position);

}  // namespace cycles::detail
