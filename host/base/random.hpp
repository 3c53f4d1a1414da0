// Seeded random numbers, for sampling.
#pragma once

#include "base/hash.hpp"

namespace cycles::detail {

/// SplitMix64. It starts from the same seed each time, since a plan must not change between runs.
class Random {
 public:
  explicit Random(u64 seed = 0) : state_(seed) {}

  u64 next() { return mix_bits(state_ += 0x9e3779b97f4a7c15); }

  /// Each bit is set with this chance, to within 1/32.
  u64 bits(double chance) {
    const auto odds = static_cast<u32>(chance * 32);
    u64 result = 0;
    for (u32 digit = 0; digit < 5; ++digit) {
      result = (odds >> digit) % 2 == 1 ? result | next() : result & next();
    }
    return result;
  }

  /// The limit must be below 2^32.
  u64 below(u64 limit) { return ((next() >> 32) * limit) >> 32; }

 private:
  u64 state_;
};

}  // namespace cycles::detail
