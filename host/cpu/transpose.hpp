// Transposes squares of bits, so that a vector holds one bit of each of many states. Highway
// includes this file once for each target, and flips HWY_TARGET_TOGGLE between them.
#if defined(CYCLES_TRANSPOSE_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef CYCLES_TRANSPOSE_TOGGLE
#undef CYCLES_TRANSPOSE_TOGGLE
#else
#define CYCLES_TRANSPOSE_TOGGLE
#endif

#include <hwy/highway.h>

#include "base/portable.hpp"

HWY_BEFORE_NAMESPACE();
namespace cycles::detail::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<u64, 8>;
using Vec = hn::Vec<Tag>;
inline constexpr Tag kTag;
inline constexpr u64 kWords = hn::MaxLanes(kTag);  ///< In a vector.
inline constexpr u64 kLanes = 64 * kWords;         ///< States in one transposed square.

/// One step of a transposition: swaps the bits of `a` whose index has bit kDistance set with the
/// bits of `b` whose index has it clear.
template <u64 kDistance, class V>
HWY_INLINE void exchange(V& a, V& b) {
  const V first = a;
  const hn::DFromV<V> tag;
  if constexpr (kDistance < 64) {
    constexpr int kShift = kDistance;
    const V low = hn::Set(tag, ~u64{0} / ((u64{1} << kDistance) + 1));
    a = hn::Or(hn::And(low, first), hn::AndNot(low, hn::ShiftLeft<kShift>(b)));
    b = hn::Or(hn::And(low, hn::ShiftRight<kShift>(first)), hn::AndNot(low, b));
#if HWY_TARGET != HWY_SCALAR
  } else if constexpr (kDistance == 64) {
    a = hn::InterleaveLower(tag, first, b);
    b = hn::InterleaveUpper(tag, first, b);
  } else if constexpr (2 * kDistance == kLanes) {
    a = hn::ConcatLowerLower(tag, b, first);
    b = hn::ConcatUpperUpper(tag, b, first);
  } else {
    a = hn::OddEvenBlocks(hn::SwapAdjacentBlocks(b), first);
    b = hn::OddEvenBlocks(b, hn::SwapAdjacentBlocks(first));
#endif
  }
}

/// The steps kDistance, 2 kDistance and so on among kCount vectors, in registers.
template <u64 kDistance, u64 kCount>
HWY_INLINE void exchange_all(const u64* from, u64 from_stride, u64* to, u64 to_stride) {
  Vec v[kCount];  // NOLINT(modernize-avoid-c-arrays): a template argument loses its attributes.
  for (u64 i = 0; i < kCount; ++i) v[i] = hn::Load(kTag, from + i * from_stride);
  if constexpr (kCount >= 2) {
    for (u64 i = 0; i < kCount; i += 2) exchange<kDistance>(v[i], v[i + 1]);
  }
  if constexpr (kCount >= 4) {
    for (u64 i = 0; i < kCount / 2; ++i)
      exchange<2 * kDistance>(v[i + (i & 2)], v[i + (i & 2) + 2]);
  }
  if constexpr (kCount >= 8) {
    for (u64 i = 0; i < 4; ++i) exchange<4 * kDistance>(v[i], v[i + 4]);
  }
  for (u64 i = 0; i < kCount; ++i) hn::Store(v[i], kTag, to + i * to_stride);
}

/// Every step of a square's transposition but the first three, which go with its loading.
HWY_INLINE void exchange_square(u64* square) {
  for (u64 i = 0; i < kLanes / 8; ++i) {
    u64* const at = square + (i / 8 * 64 + i % 8) * kWords;
    exchange_all<8, 8>(at, 8 * kWords, at, 8 * kWords);
  }
  if constexpr (kWords > 1) {
    for (u64 i = 0; i < 64; ++i) {
      exchange_all<64, kWords>(square + i * kWords, kLanes, square + i * kWords, kLanes);
    }
  }
}

}  // namespace cycles::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
