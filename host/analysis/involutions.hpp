// The conditions of the mirror-reverse theorem, for one involution.
#pragma once

#include "cycles/pairing.hpp"

namespace cycles::detail {

/// `partner` is a symmetry. Nothing unless it is its own inverse and moves some edge.
std::optional<Involution> as_involution(const Board& board, const std::vector<VertexId>& partner,
                                        const std::vector<EdgeId>& rogue);

}  // namespace cycles::detail
