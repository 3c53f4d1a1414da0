// A hash of one word, for host and device.
#pragma once

#include <cstddef>
#include <span>

#include "base/portable.hpp"

namespace cycles::detail {

/// The last step of SplitMix64: a bijection in which each bit of the result depends on every bit.
CYCLES_INLINE u64 mix_bits(u64 bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// XXH3, for checksums and digests.

u64 hash_bytes(std::span<const std::byte> bytes, u64 seed);

}  // namespace cycles::detail
