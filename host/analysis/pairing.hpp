// What the tests of pairings, the search for rules and the readers of their files share.
#pragma once

#include <span>

#include "cycles/pairing.hpp"

namespace cycles::detail {

class Plays;

/// Pairs each edge of a walk with the one as far from its other end.
inline void add_mirror(Pairing& pairing, std::span<const VertexId> walk) {
  for (std::size_t i = 0, j = walk.size() - 2; i < j; ++i, --j)
    pairing.pairs.emplace_back(Move{walk[i], walk[i + 1]}, Move{walk[j], walk[j + 1]});
}

/// Goes through the board's involutions, and then the ways to cut it into walks that are each
/// mirrored, until `visit` returns true. A pairing has only edges that can be marked, and no
/// player.
void for_each_pairing(const Plays& plays, const std::function<bool(const Pairing&)>& visit);

void require_normal_play(const Position& position, const Options& options);

}  // namespace cycles::detail
