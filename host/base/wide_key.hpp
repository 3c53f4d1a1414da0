// Unsigned integers of 256 and 512 bits, for states of up to 256 edges. They have the operators
// that the bit tricks of keys.hpp need, so the same rules compile for every width.
#pragma once

#include "base/portable.hpp"

namespace cycles::detail {

template <unsigned kWords>
struct alignas(16) WideKey {
  Array<u64, kWords> words;  ///< Least significant first.

  WideKey() = default;
  CYCLES_INLINE WideKey(u64 low) : words{{low}} {}  // Implicit, as for the built-in widths.

  template <class Word>
  CYCLES_INLINE static WideKey from(Word word) {
    WideKey key;
    for (unsigned i = 0; i < kWords; ++i) key.words[i] = word(i);
    return key;
  }

  CYCLES_INLINE friend WideKey operator~(WideKey a) {
    for (u64& word : a.words.items) word = ~word;
    return a;
  }
  CYCLES_INLINE WideKey& operator&=(const WideKey& b) {
    for (unsigned i = 0; i < kWords; ++i) words[i] &= b.words[i];
    return *this;
  }
  CYCLES_INLINE WideKey& operator|=(const WideKey& b) {
    for (unsigned i = 0; i < kWords; ++i) words[i] |= b.words[i];
    return *this;
  }
  CYCLES_INLINE WideKey& operator^=(const WideKey& b) {
    for (unsigned i = 0; i < kWords; ++i) words[i] ^= b.words[i];
    return *this;
  }
  CYCLES_INLINE friend WideKey operator&(WideKey a, const WideKey& b) { return a &= b; }
  CYCLES_INLINE friend WideKey operator|(WideKey a, const WideKey& b) { return a |= b; }
  CYCLES_INLINE friend WideKey operator^(WideKey a, const WideKey& b) { return a ^= b; }

  CYCLES_INLINE friend WideKey operator+(WideKey a, const WideKey& b) {
    u128 carry = 0;
    for (unsigned i = 0; i < kWords; ++i) {
      carry = (carry >> 64) + a.words[i] + b.words[i];
      a.words[i] = static_cast<u64>(carry);
    }
    return a;
  }
  CYCLES_INLINE friend WideKey operator-(const WideKey& a, const WideKey& b) { return ~(~a + b); }

  // Whole words move in steps of 4, 2 and 1: an index known only at run time would push a GPU's
  // copy of the key out of its registers.
  CYCLES_INLINE friend WideKey operator<<(WideKey a, unsigned by) {
    for (unsigned step = kWords / 2; step > 0; step /= 2) {
      if ((by & (64 * step)) == 0) continue;
      for (unsigned i = kWords; i-- > 0;) a.words[i] = i >= step ? a.words[i - step] : 0;
    }
    const unsigned bits = by % 64;
    return from([&](unsigned i) {
      return (a.words[i] << bits) | (i > 0 ? a.words[i - 1] >> 1 >> (63 - bits) : 0);
    });
  }
  CYCLES_INLINE friend WideKey operator>>(WideKey a, unsigned by) {
    for (unsigned step = kWords / 2; step > 0; step /= 2) {
      if ((by & (64 * step)) == 0) continue;
      for (unsigned i = 0; i < kWords; ++i) a.words[i] = i + step < kWords ? a.words[i + step] : 0;
    }
    const unsigned bits = by % 64;
    return from([&](unsigned i) {
      return (a.words[i] >> bits) | (i + 1 < kWords ? a.words[i + 1] << 1 << (63 - bits) : 0);
    });
  }

  CYCLES_INLINE friend bool operator==(const WideKey& a, const WideKey& b) {
    u64 differ = 0;
    for (unsigned i = 0; i < kWords; ++i) differ |= a.words[i] ^ b.words[i];
    return differ == 0;
  }
  CYCLES_INLINE friend bool operator<(const WideKey& a, const WideKey& b) {
    for (unsigned i = kWords; i-- > 1;) {
      if (a.words[i] != b.words[i]) return a.words[i] < b.words[i];
    }
    return a.words[0] < b.words[0];
  }
  CYCLES_INLINE friend bool operator>(const WideKey& a, const WideKey& b) { return b < a; }
  CYCLES_INLINE friend bool operator<=(const WideKey& a, const WideKey& b) { return !(b < a); }
  CYCLES_INLINE friend bool operator>=(const WideKey& a, const WideKey& b) { return !(a < b); }
};

using u256 = WideKey<4>;
using u512 = WideKey<8>;

/// Applies a macro to every key type, to instantiate templates.
#define CYCLES_FOR_EACH_KEY(MACRO) \
  MACRO(u64)                       \
  MACRO(u128)                      \
  MACRO(u256)                      \
  MACRO(u512)

}  // namespace cycles::detail
