// The values of the finished levels, in buckets of one cache line. A search of the sorted keys
// takes several misses, and the parts of neighbouring states lie far apart.
#pragma once

#include <atomic>
#include <cstring>
#include <span>
#include <stdexcept>
#include <vector>

#include "methods/parts/sum_game.hpp"
#include "runtime/memory.hpp"
#include "runtime/parallel.hpp"

namespace cycles::detail::cpu {

template <class Key>
class ValueTable {
  // Wide keys span several lines, so their buckets are smaller and less full.
  static constexpr u32 kSlots = sizeof(Key) > 16 ? 2 : 7;
  static constexpr u64 kLoad = sizeof(Key) > 16 ? 1 : 5;

 public:
  struct Bucket {
    Array<Key, kSlots> keys;
    Array<Nimber, kSlots> values;
    u8 size;
  };

  /// `states` is how many the levels to be added have together.
  ValueTable(MemoryBudget& memory, unsigned levels, u64 states)
      : memory_(memory),
        levels_(levels, std::span(&no_bucket_, 1)),
        expected_(states / kLoad + levels) {}
  ValueTable(const ValueTable&) = delete;
  ValueTable& operator=(const ValueTable&) = delete;

  /// A little more than a state takes.
  static constexpr u64 kStateBytes = (sizeof(Key) > 16 ? 3 : 2) * sizeof(Key);

  /// Adds some of the `total` states of a level.
  void add(unsigned level, u64 total, std::span<const Key> keys, const Nimber* values) {
    constexpr u64 kStep = 1 << 13;
    constexpr u64 kAhead = 16;
    if (lacks_level(levels_[level].data())) {
      const std::span<Bucket> buckets = levels_[level] = take(total / kLoad + 1);
      parallel_ranges(buckets.size(), kStep, [&](u64 first, u64 count) {
        std::memset(static_cast<void*>(&buckets[first]), 0, count * sizeof(Bucket));
      });
    }
    parallel_ranges(keys.size(), kStep, [&](u64 first, u64 count) {
      for (u64 i = first; i < first + count; ++i) {
        if (i + kAhead < keys.size()) __builtin_prefetch(home(level, keys[i + kAhead]), 1);
        insert(level, keys[i], values[i]);
      }
    });
  }

  /// Where the search for a key starts.
  [[nodiscard]] Bucket* home(unsigned level, const Key& key) const {
    const std::span<Bucket> buckets = levels_[level];
    return buckets.data() + static_cast<u64>((u128{hash_key(key)} * buckets.size()) >> 64);
  }

  /// Whether a key with this home is on a level that was not added.
  [[nodiscard]] bool lacks_level(const Bucket* bucket) const { return bucket == &no_bucket_; }

  /// Throws std::logic_error if the key is absent. It must not be 0.
  template <class View>
  [[nodiscard]] Nimber find(const View& game, const Key& key, Bucket* bucket) const {
    while (true) {
      u32 slot = kSlots;
      for (u32 i = 0; i < kSlots; ++i) slot = bucket->keys[i] == key ? i : slot;
      if (slot < kSlots) [[likely]]
        return bucket->values[slot];
      if (bucket->size < kSlots) throw std::logic_error("a part is missing from its level");
      bucket = next(game.level_of(key), bucket);
    }
  }

 private:
  /// Small levels share a slab, so that they too lie in huge pages.
  std::span<Bucket> take(u64 count) {
    if (count > free_.size()) {
      const u64 shared = std::min(u64{8} << 20, memory_.limit() / 32) / sizeof(Bucket);
      free_ = slabs_.emplace_back(memory_, std::max(count, std::min(shared, expected_)));
    }
    expected_ -= std::min(expected_, count);
    return std::exchange(free_, free_.subspan(count)).first(count);
  }

  [[nodiscard]] Bucket* next(unsigned level, Bucket* bucket) const {
    return bucket == &levels_[level].back() ? levels_[level].data() : bucket + 1;
  }

  void insert(unsigned level, const Key& key, Nimber value) {
    for (Bucket* bucket = home(level, key);; bucket = next(level, bucket)) {
      const std::atomic_ref<u8> size(bucket->size);
      for (u8 slot = size.load(std::memory_order_relaxed); slot < kSlots;) {
        if (!size.compare_exchange_weak(slot, static_cast<u8>(slot + 1), std::memory_order_relaxed))
          continue;
        bucket->keys[slot] = key;
        bucket->values[slot] = value;
        return;
      }
    }
  }

  MemoryBudget& memory_;
  Bucket no_bucket_{};
  std::vector<std::span<Bucket>> levels_;
  std::vector<HostArray<Bucket>> slabs_;
  std::span<Bucket> free_;
  u64 expected_;
};

}  // namespace cycles::detail::cpu
