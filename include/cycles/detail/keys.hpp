// A state is the set of darts that are still possible, two bits an edge:
//
//     bit   ...  5  4 | 3  2 | 1  0         11  unmarked        01  marked forward
//     edge        2   |  1   |  0           10  marked backward 00  marked, and no rule cares how
//
// So 0b11'10'01 has edge 0 forward, edge 1 backward and edge 2 unmarked. A move clears bits and
// never sets one, so a child's key is less than its parent's. An edge's bits sit side by side so
// that neighbours in sorted order have neighbouring children, which keeps lookups in cache.
#pragma once

#include "cycles/detail/portable.hpp"

namespace cycles::detail {

template <class Key>
inline constexpr unsigned kKeyBits = 8 * sizeof(Key);

template <class Key>
CYCLES_INLINE constexpr Key forward_darts() {
  return ~Key{0} / 3;
}

/// Every dart of the first `edges` edges.
template <class Key>
CYCLES_INLINE constexpr Key all_darts(unsigned edges) {
  assert(2 * edges <= kKeyBits<Key>);
  return edges == 0 ? Key{0} : ~Key{0} >> (kKeyBits<Key> - 2 * edges);
}

template <class Key>
CYCLES_INLINE constexpr Key reversed(Key darts) {
  return ((darts & forward_darts<Key>()) << 1) | ((darts >> 1) & forward_darts<Key>());
}

/// Both darts of each unmarked edge.
template <class Key>
CYCLES_INLINE constexpr Key unmarked(Key state) {
  return state & reversed(state);
}

template <class Key>
CYCLES_INLINE constexpr Key without_lowest(Key darts) {
  return darts & (darts - 1);
}

template <class Key>
CYCLES_INLINE constexpr Key lowest(Key darts) {
  return darts ^ without_lowest(darts);
}

template <class Key>
CYCLES_INLINE constexpr bool is_subset(Key part, Key whole) {
  return (part & ~whole) == 0;
}

template <class Key>
CYCLES_INLINE constexpr Key rotate_left(Key darts, unsigned by) {
  return (darts << by) | (darts >> ((kKeyBits<Key> - by) % kKeyBits<Key>));
}

CYCLES_INLINE unsigned count_bits(u64 bits) {
#ifdef __CUDA_ARCH__
  return static_cast<unsigned>(__popcll(bits));
#else
  return static_cast<unsigned>(__builtin_popcountll(bits));
#endif
}

CYCLES_INLINE unsigned count_bits(u128 bits) {
  return count_bits(static_cast<u64>(bits)) + count_bits(static_cast<u64>(bits >> 64));
}

CYCLES_INLINE unsigned lowest_index(u64 bits) {
  assert(bits != 0);
#ifdef __CUDA_ARCH__
  return static_cast<unsigned>(__ffsll(static_cast<long long>(bits)) - 1);
#else
  return static_cast<unsigned>(__builtin_ctzll(bits));
#endif
}

CYCLES_INLINE unsigned lowest_index(u128 bits) {
  const auto low = static_cast<u64>(bits);
  return low != 0 ? lowest_index(low) : 64 + lowest_index(static_cast<u64>(bits >> 64));
}

}  // namespace cycles::detail
