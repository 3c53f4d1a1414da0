// Symmetries act on keys as bit permutations. Each is stored as a few masked rotations, not as
// lookup tables: every lane of a vector or a warp then does the same work with no gather.
//
// Functions here and in half.hpp take N states at once. The GPU takes one a thread; the CPU takes
// enough for the compiler to turn the inner loops into vector code.
#pragma once

#include "cycles/detail/keys.hpp"

namespace cycles::detail {

template <class Key>
struct Rotation {
  Key darts;
  u32 by;
};

/// Element 0 is the identity. Element g is rotations[starts[g]] up to rotations[starts[g + 1]].
template <class Key>
struct SymmetryView {
  Span<const Rotation<Key>> rotations;
  Span<const u32> starts;

  [[nodiscard]] CYCLES_INLINE u32 order() const { return static_cast<u32>(starts.size - 1); }
};

template <class Key, std::size_t N>
CYCLES_INLINE Array<Key, N> images(const SymmetryView<Key>& group, u32 element,
                                   const Array<Key, N>& states) {
  Array<Key, N> result{};
  for (u32 r = group.starts[element]; r < group.starts[element + 1]; ++r) {
    const Rotation<Key> rotation = group.rotations[r];
    for (std::size_t i = 0; i < N; ++i) {
      result[i] |= rotate_left(states[i] & rotation.darts, rotation.by);
    }
  }
  return result;
}

/// Replaces each state by its least image, and returns the first element that gives it.
template <class Key, std::size_t N>
CYCLES_INLINE Array<u64, N> canonicalize(const SymmetryView<Key>& group, Array<Key, N>& states) {
  const Array<Key, N> given = states;
  Array<u64, N> elements{};
  for (u32 element = 1; element < group.order(); ++element) {
    const Array<Key, N> image = images(group, element, given);
    for (std::size_t i = 0; i < N; ++i) {
      const bool less = image[i] < states[i];
      states[i] = less ? image[i] : states[i];
      elements[i] = less ? element : elements[i];
    }
  }
  return elements;
}

}  // namespace cycles::detail
