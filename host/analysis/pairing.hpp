// What the test of a pairing and its file reader share.
#pragma once

#include <span>

#include "cycles/pairing.hpp"

namespace cycles::detail {

/// Pairs each edge of a walk with the one as far from its other end.
inline void add_mirror(Pairing& pairing, std::span<const VertexId> walk) {
  for (std::size_t i = 0, j = walk.size() - 2; i < j; ++i, --j)
    pairing.pairs.emplace_back(Move{walk[i], walk[i + 1]}, Move{walk[j], walk[j + 1]});
}

}  // namespace cycles::detail
