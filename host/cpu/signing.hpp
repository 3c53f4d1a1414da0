// The SIMD kernel of gluing: steps 1 and 2 of pairs.hpp, for a run of pairs of one level.
#pragma once

#include "methods/blocks/pairs.hpp"
#include "runtime/hash_index.hpp"

namespace cycles::detail::cpu {

inline constexpr u32 kMostSigned = 256;

/// Signs one pair for each of the `slots`, from `first` on. A pair whose class is still to be found
/// goes into the index, and gets its slot there. The others get kIllegal.
///
/// `tags` has the low half of each signed pair's sum of terms. It rules out nearly every class that
/// a pair cannot join, in four bytes and without a look at that class's options.
void sign_pairs(const Draft& draft, PairLevel level, PairId first, Span<u32> tags, HashIndex& index,
                std::span<HashIndex::Slot> slots);

}  // namespace cycles::detail::cpu
