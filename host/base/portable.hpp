// What per-state code needs in order to compile for both host and device.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>

// Forced inlining also lets the CPU kernels compile this code once for each SIMD target.
// CYCLES_FUNCTION keeps long scalar code out of them. On a GPU a call would spill registers.
#ifdef __CUDACC__
#define CYCLES_INLINE __host__ __device__ __forceinline__
#define CYCLES_FUNCTION CYCLES_INLINE
#else
#define CYCLES_INLINE inline __attribute__((always_inline))
#define CYCLES_FUNCTION __attribute__((noinline))
#endif

#ifdef __CUDA_ARCH__
#define CYCLES_UNROLL(times) CYCLES_PRAGMA(unroll times)
#else
#define CYCLES_UNROLL(times)
#endif
#define CYCLES_PRAGMA(text) _Pragma(#text)

namespace cycles::detail {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
__extension__ using u128 = unsigned __int128;

/// std::span, whose members a device cannot call.
template <class T>
struct Span {
  T* data = nullptr;
  u64 size = 0;

  CYCLES_INLINE T& operator[](u64 index) const {
    assert(index < size);
    return data[index];
  }
};

/// std::array, for the same reason.
template <class T, std::size_t N>
struct Array {
  T items[N];  // NOLINT(modernize-avoid-c-arrays)

  CYCLES_INLINE T& operator[](std::size_t index) { return items[index]; }
  CYCLES_INLINE const T& operator[](std::size_t index) const { return items[index]; }
};

/// Tables own vectors and hand out views of them. A view is built through a "place", which says
/// where each vector lives: this one leaves it where it is, and the device's uploads it.
struct OnHost {
  template <class Vector>
  Span<const typename Vector::value_type> operator()(const Vector& vector) const {
    return {vector.data(), vector.size()};
  }
};

CYCLES_INLINE constexpr u64 divide_up(u64 count, u64 step) { return (count + step - 1) / step; }
CYCLES_INLINE constexpr u64 round_up(u64 count, u64 step) { return divide_up(count, step) * step; }

}  // namespace cycles::detail
