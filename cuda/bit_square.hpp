// Squares of 32 by 32 bits in a team's scratch, which one thread transposes in its registers.
#pragma once

#include "device.hpp"

namespace cycles::detail::CYCLES_BACKEND {

/// 128 bits: the widest load that a GPU thread makes.
struct alignas(16) Unit {
  u64 low;
  u64 high;

  CYCLES_KERNEL Unit& operator|=(const Unit other) {
    low |= other.low;
    high |= other.high;
    return *this;
  }
};

inline constexpr u32 kUnitBits = 128;
inline constexpr u32 kSquareBits = 32;

/// Writes a Unit as four words, `pitch` apart: one for each of four squares.
CYCLES_KERNEL void scatter(Unit unit, u32* words, u64 pitch) {
  words[0] = static_cast<u32>(unit.low);
  words[pitch] = static_cast<u32>(unit.low >> 32);
  words[2 * pitch] = static_cast<u32>(unit.high);
  words[3 * pitch] = static_cast<u32>(unit.high >> 32);
}

CYCLES_KERNEL Unit collect(const u32* words, u64 pitch) {
  return {words[0] | (u64{words[pitch]} << 32), words[2 * pitch] | (u64{words[3 * pitch]} << 32)};
}

template <u32 kDistance>
CYCLES_KERNEL void exchange_bits(Array<u32, kSquareBits>& words) {
  constexpr u32 kLow = ~u32{0} / ((1U << kDistance) + 1);
  CYCLES_UNROLL(32)
  for (u32 i = 0; i < kSquareBits; ++i) {
    if ((i & kDistance) != 0) continue;
    const u32 first = words[i];
    words[i] = (first & kLow) | ((words[i + kDistance] << kDistance) & ~kLow);
    words[i + kDistance] = ((first >> kDistance) & kLow) | (words[i + kDistance] & ~kLow);
  }
  if constexpr (kDistance > 1) exchange_bits<kDistance / 2>(words);
}

CYCLES_KERNEL void transpose_square(u32* square) {
  Array<u32, kSquareBits> words;
  CYCLES_UNROLL(32)
  for (u32 i = 0; i < kSquareBits; ++i) words[i] = square[i];
  exchange_bits<kSquareBits / 2>(words);
  CYCLES_UNROLL(32)
  for (u32 i = 0; i < kSquareBits; ++i) square[i] = words[i];
}

}  // namespace cycles::detail::CYCLES_BACKEND
