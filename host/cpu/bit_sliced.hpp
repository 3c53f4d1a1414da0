// PartsView's settled(), take_part() and canonical() for hundreds of keys at once.
//
// The keys are transposed, so that a vector holds one dart of each. A pattern then costs a few ANDs
// for all of them together, and a symmetry is only another order of the vectors. The results are
// the view's, bit for bit: the digests of `cpu` and of the Thrust back ends check each other.
#pragma once

#include <vector>

#include "methods/parts/layout.hpp"

namespace cycles::detail::cpu {

/// No vector has more lanes. Buffers need room for a whole number of them.
inline constexpr u64 kBitSlicedKeys = 512;

struct BitSlicedRules {
  explicit BitSlicedRules(const PartsLayout& layout);

  /// A pattern and, if `paired`, its reverse, which ties together the same edges.
  struct PatternPair {
    u32 first;  ///< In `darts`.
    u32 end;
    bool paired;
    bool cell;
    bool at_joint;
  };

  u32 edges;
  Splitting splitting;
  std::vector<u16> darts;
  std::vector<PatternPair> pairs;  ///< In the order of their lowest edges.
  /// For each symmetry but the identity, the dart that each dart comes from. Empty where a
  /// canonical form takes more than the least image.
  std::vector<u16> sources;
  bool canonicalizes;

  /// The words of scratch that take_bit_sliced() needs.
  [[nodiscard]] u64 scratch_words(u64 key_words) const {
    return (u64{4} * 64 * key_words + u64{2} * edges + 3 * pairs.size()) * (kBitSlicedKeys / 64);
  }
};

/// Takes one part from each of `count` keys of `key_words` words. With `settle`, settles them
/// first, and a key with nothing left gives the part 0.
void take_bit_sliced(const BitSlicedRules& rules, u64 key_words, u64* rests, u64* parts, u64 count,
                     bool settle, u64* scratch);

/// PartsView::canonical() in SIMD. It may write 32 keys past the last.
void canonicalize_all(const PartsView<u64>& game, u64* parts, u64 count);

}  // namespace cycles::detail::cpu
