// Symmetries act on keys as bit permutations. Each is stored as a few masked rotations, not as
// lookup tables: every lane of a vector or a warp then does the same work with no gather.
//
// Functions here and in the games take N states at once. The GPU takes one a thread; the CPU takes
// enough for the compiler to turn the inner loops into vector code.
#pragma once

#include "base/keys.hpp"

namespace cycles::detail {

template <class Key>
struct Rotation {
  Key darts;
  u32 by;
};

/// One permutation: an optional mirroring, then the union of one or more rotations.
struct Shuffle {
  u32 first;
  u32 end;
  bool mirror;
  bool turns;    ///< The shuffle puts some neighbouring edges in the opposite order.
  bool chained;  ///< The shuffle starts from the previous shuffle's image, not from the state.
};

template <class Key>
struct SymmetryView {
  Span<const Rotation<Key>> rotations;
  Span<const Shuffle> shuffles;  ///< The first is the identity.

  [[nodiscard]] CYCLES_INLINE u32 order() const { return static_cast<u32>(shuffles.size); }
};

/// `to` may be `from`.
template <class Key, std::size_t N>
CYCLES_INLINE void apply(const SymmetryView<Key>& group, u32 element, const Array<Key, N>& from,
                         Array<Key, N>& to) {
  const Shuffle shuffle = group.shuffles[element];
  const Rotation<Key> first = group.rotations[shuffle.first];
  Array<Key, N> source;
  if (shuffle.mirror) {
    for (std::size_t i = 0; i < N; ++i) {
      source[i] = mirrored(from[i]);
      to[i] = rotate_left<Key>(source[i] & first.darts, first.by);
    }
  } else {
    for (std::size_t i = 0; i < N; ++i) {
      source[i] = from[i] & ~first.darts;
      to[i] = rotate_left<Key>(from[i] & first.darts, first.by);
    }
  }
  for (u32 r = shuffle.first + 1; r < shuffle.end; ++r) {
    const Rotation<Key> rotation = group.rotations[r];
    for (std::size_t i = 0; i < N; ++i)
      to[i] |= rotate_left<Key>(source[i] & rotation.darts, rotation.by);
  }
}

template <class Key>
CYCLES_INLINE Key image_of(const SymmetryView<Key>& group, u32 element, const Key& state) {
  Array<Key, 1> image{{state}};
  apply(group, element, image, image);
  return image[0];
}

}  // namespace cycles::detail
