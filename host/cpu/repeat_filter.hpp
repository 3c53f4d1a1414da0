// Drops most repeats before the sort, by remembering the last key seen in each slot of a table.
#pragma once

#include <algorithm>

#include "base/keys.hpp"
#include "runtime/memory.hpp"

namespace cycles::detail::cpu {

/// It lets through every key that is new since clear().
template <class Key>
class RepeatFilter {
 public:
  [[nodiscard]] unsigned bits() const { return bits_; }

  /// `unused` is a key that is never given.
  void clear(MemoryBudget& memory, unsigned bits, const Key& unused) {
    bits_ = bits;
    seen_.make_room(memory, u64{1} << bits);
    std::fill_n(seen_.data(), u64{1} << bits, unused);
  }

  /// Copies the keys that pass to `out`, which may be `keys`, and returns their number.
  template <bool kPrefetch>
  u64 filter(const Key* keys, u64 count, Key* out) {
    constexpr u64 kAhead = 24;
    Key* const seen = seen_.data();
    const unsigned shift = 64 - bits_;
    u64 kept = 0;
    for (u64 i = 0; i < count; ++i) {
      if (kPrefetch && i + kAhead < count) {
        __builtin_prefetch(seen + (hash_key(keys[i + kAhead]) >> shift), 1);
      }
      const Key key = keys[i];
      Key& slot = seen[hash_key(key) >> shift];
      out[kept] = key;
      kept += slot != key ? 1 : 0;
      slot = key;
    }
    return kept;
  }

 private:
  HostArray<Key> seen_;
  unsigned bits_ = 0;
};

}  // namespace cycles::detail::cpu
