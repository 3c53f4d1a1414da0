// A state is the set of darts that are still possible, two bits an edge:
//
//     bit   ...  5  4 | 3  2 | 1  0         11  unmarked        01  marked forward
//     edge        2   |  1   |  0           10  marked backward 00  marked, and no rule cares how
//
// So 0b11'10'01 has edge 0 forward, edge 1 backward and edge 2 unmarked. A move clears bits and
// never sets one, so a child's key is less than its parent's. An edge's bits sit side by side so
// that neighbours in sorted order have neighbouring children, which keeps lookups in cache.
#pragma once

#include "base/wide_key.hpp"

namespace cycles::detail {

template <class Key>
inline constexpr unsigned kKeyBits = 8 * sizeof(Key);
template <class Key>
inline constexpr unsigned kKeyWords = kKeyBits<Key> / 64;

template <class Key>
CYCLES_INLINE u64 word_of(const Key& key, unsigned index) {
  assert(index < kKeyWords<Key>);
  if constexpr (kKeyWords<Key> > 2) {
    return key.words[index];
  } else {
    return static_cast<u64>(key >> (64 * index));
  }
}

/// The key whose word i is `word(i)`.
template <class Key, class Word>
CYCLES_INLINE Key from_words(Word word) {
  if constexpr (kKeyWords<Key> > 2) {
    return Key::from(word);
  } else if constexpr (kKeyWords<Key> == 2) {
    return (Key{word(1)} << 64) | word(0);
  } else {
    return word(0);
  }
}

/// The same key in another width, which must hold it.
template <class To, class From>
CYCLES_INLINE To resized(const From& key) {
  for (unsigned i = kKeyWords<To>; i < kKeyWords<From>; ++i) assert(word_of(key, i) == 0);
  return from_words<To>([&](unsigned i) { return i < kKeyWords<From> ? word_of(key, i) : 0; });
}

inline constexpr u64 kForwardBits = ~u64{0} / 3;

template <class Key>
CYCLES_INLINE Key forward_darts() {
  return from_words<Key>([](unsigned) { return kForwardBits; });
}

/// Every dart of the first `edges` edges.
template <class Key>
CYCLES_INLINE Key all_darts(unsigned edges) {
  assert(2 * edges <= kKeyBits<Key>);
  return edges == 0 ? Key{0} : ~Key{0} >> (kKeyBits<Key> - 2 * edges);
}

/// The bytes that the keys of so many edges need.
constexpr u64 bytes_for_edges(unsigned edges) { return edges == 0 ? 1 : divide_up(edges, 4); }

/// Swaps the bits in `low` with those `distance` above them.
CYCLES_INLINE u64 swap_bits(u64 bits, u64 low, unsigned distance) {
  assert((low & (low << distance)) == 0);
  return ((bits & low) << distance) | ((bits >> distance) & low);
}

template <class Key>
CYCLES_INLINE Key reversed(const Key& darts) {
  return from_words<Key>([&](unsigned i) { return swap_bits(word_of(darts, i), kForwardBits, 1); });
}

/// The key read back to front, which turns each thread end for end.
template <class Key>
CYCLES_INLINE Key mirrored(const Key& darts) {
  return from_words<Key>([&](unsigned i) {
    u64 bits = swap_bits(word_of(darts, kKeyWords<Key> - 1 - i), kForwardBits, 1);
    bits = swap_bits(swap_bits(bits, ~u64{0} / 5, 2), ~u64{0} / 17, 4);
    return swap_bits(swap_bits(swap_bits(bits, ~u64{0} / 257, 8), ~u64{0} / 65537, 16), ~u32{0},
                     32);
  });
}

/// Both darts of each unmarked edge.
template <class Key>
CYCLES_INLINE Key unmarked(const Key& state) {
  return state & reversed(state);
}

template <class Key>
CYCLES_INLINE Key both_ways(const Key& darts) {
  return darts | reversed(darts);
}

/// The state with one more dart marked, before any reduction.
template <class Key>
CYCLES_INLINE Key with_dart(const Key& state, const Key& dart) {
  assert((unmarked(state) & dart) == dart);
  return state & ~reversed(dart);
}

template <class Key>
CYCLES_INLINE Key without_lowest(const Key& darts) {
  return darts & (darts - 1);
}

template <class Key>
CYCLES_INLINE Key lowest(const Key& darts) {
  return darts ^ without_lowest(darts);
}

template <class Key>
CYCLES_INLINE bool is_subset(const Key& part, const Key& whole) {
  return (part & ~whole) == 0;
}

/// The unmarked darts of a pattern if it is alive with one left, or with `two` (1 or 0), up to two.
template <class Key>
CYCLES_INLINE Key banned_by(const Key& pattern, const Key& state, const Key& open, u64 two) {
  const Key left = pattern & open;
  const Key spare = without_lowest(left);
  return ((pattern & ~state) | (spare & (spare - two))) == 0 ? left : Key{0};
}

template <class Key>
CYCLES_INLINE Key rotate_left(const Key& darts, unsigned by) {
  return (darts << by) | (darts >> ((kKeyBits<Key> - by) % kKeyBits<Key>));
}

template <class Key>
CYCLES_INLINE unsigned count_bits(const Key& bits) {
  unsigned count = 0;
  for (unsigned i = 0; i < kKeyWords<Key>; ++i) {
#ifdef __CUDA_ARCH__
    count += static_cast<unsigned>(__popcll(word_of(bits, i)));
#else
    count += static_cast<unsigned>(__builtin_popcountll(word_of(bits, i)));
#endif
  }
  return count;
}

template <class Key>
CYCLES_INLINE unsigned lowest_index(const Key& bits) {
  assert(bits != 0);
  unsigned index = 0;
  for (unsigned i = kKeyWords<Key>; i-- > 0;) {
    const u64 word = word_of(bits, i);
#ifdef __CUDA_ARCH__
    if (word != 0)
      index = 64 * i + static_cast<unsigned>(__ffsll(static_cast<long long>(word)) - 1);
#else
    if (word != 0) index = 64 * i + static_cast<unsigned>(__builtin_ctzll(word));
#endif
  }
  return index;
}

template <class Key>
CYCLES_INLINE unsigned highest_index(const Key& bits) {
  assert(bits != 0);
  unsigned index = 0;
  for (unsigned i = 0; i < kKeyWords<Key>; ++i) {
    const u64 word = word_of(bits, i);
#ifdef __CUDA_ARCH__
    if (word != 0)
      index = 64 * i + 63 - static_cast<unsigned>(__clzll(static_cast<long long>(word)));
#else
    if (word != 0) index = 64 * i + 63 - static_cast<unsigned>(__builtin_clzll(word));
#endif
  }
  return index;
}

/// The high bits are the well-mixed ones.
template <class Key>
CYCLES_INLINE u64 hash_key(const Key& key) {
  constexpr u64 kOdd = 0x9e3779b97f4a7c15;
  if constexpr (kKeyWords<Key> == 1) return word_of(key, 0) * kOdd;
  u64 sum = 0;
  for (unsigned i = 0; i < kKeyWords<Key>; ++i) {
    const u64 word = word_of(key, i);
    sum += (word ^ (word >> 32)) * (kOdd * (2 * i + 1) * (kOdd + u64{2} * i));
  }
  return (sum ^ (sum >> 32)) * kOdd;
}

/// Calls `visit` with each bit as a key of its own, lowest first. A wide key goes word by word.
template <class Key, class Visit>
CYCLES_INLINE void for_each_bit(const Key& bits, Visit visit) {
  for (unsigned word = 0; word < kKeyWords<Key>; ++word) {
    u64 rest = 0;
    for (unsigned i = 0; i < kKeyWords<Key>; ++i) rest = i == word ? word_of(bits, i) : rest;
    for (; rest != 0; rest = without_lowest(rest)) {
      visit(from_words<Key>([&](unsigned i) { return i == word ? lowest(rest) : 0; }));
    }
  }
}

/// The index of the last of the sorted keys that is not above `wanted`, or 0.
template <class Key>
CYCLES_INLINE u64 search(const Key* keys, u64 count, const Key& wanted) {
  u64 at = 0;
  for (u64 span = count; span > 1; span -= span / 2) {
    at += keys[at + span / 2] <= wanted ? span / 2 : 0;
  }
  return at;
}

/// Calls `work` with a key of the narrowest type that has this many bits.
template <class Work>
auto with_key(unsigned bits, Work work) {
  if (bits <= kKeyBits<u64>) return work(u64{});
  if (bits <= kKeyBits<u128>) return work(u128{});
  if (bits <= kKeyBits<u256>) return work(u256{});
  return work(u512{});
}

// Lets the standard hash tables take keys of any width.

struct KeyHash {
  template <class Key>
  std::size_t operator()(const Key& key) const {
    return hash_key(key) >> 20;
  }
};

}  // namespace cycles::detail
