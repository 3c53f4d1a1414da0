// Computes the blocks of a few hundred states at once on one CPU thread.
//
// Children's blocks are ORed as they lie in memory. The tile is then transposed, so that a vector
// holds one row of every state and an inner move is a plain OR of two vectors, with no shift.
#pragma once

#include <span>

#include "cycles/detail/block.hpp"

namespace cycles::detail::cpu {

struct TileState {
  std::span<const Link> links;
  Contact contact;
  u32 seeded;  ///< This many planes of its block already hold more rows to bar.
};

struct Tile {
  std::span<const TileState> states;
  const Unit* const* below;  ///< The chunks of the level below.
  Unit* blocks;
  Unit* scratch;  ///< tile_scratch_units() of them, aligned to a cache line.
};

u64 tile_scratch_units(const BlockView& block);

void solve_tile(const BlockView& block, const Tile& tile);

}  // namespace cycles::detail::cpu
