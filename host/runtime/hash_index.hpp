// A hash table of numbers, for finding equal things among many that are stored elsewhere. Any
// number of threads may use it at once. Where several things have one hash, `is_equal(number)`
// decides.
#pragma once

#include <atomic>
#include <optional>

#include "runtime/counting.hpp"

namespace cycles::detail {

class HashIndex {
 public:
  /// Where the number of a thing is kept.
  using Slot = u32;

  /// The index lives in `room`, which is made large enough and must outlive it.
  HashIndex(HostArray<u64>& room, MemoryBudget& memory, u64 most_things) {
    room.remake(memory, most_things + most_things / 2 + 1);
    entries_ = room;
    fill_in_parallel(entries_, kEmpty);
  }

  void prefetch(u32 hash) const { __builtin_prefetch(&entries_[home(hash)]); }

  /// Of equal things, the slot keeps the least number, whichever thread came first.
  template <class IsEqual>
  Slot insert(u32 hash, u32 number, IsEqual is_equal) {
    const u64 wanted = u64{hash} << 32 | number;
    for (Slot slot = home(hash);; slot = next(slot)) {
      const std::atomic_ref<u64> entry(entries_[slot]);
      u64 seen = entry.load(std::memory_order_acquire);
      if (seen == kEmpty && entry.compare_exchange_strong(seen, wanted)) return slot;
      if (seen >> 32 != hash || !is_equal(static_cast<u32>(seen))) continue;
      while (wanted < seen && !entry.compare_exchange_weak(seen, wanted)) {
      }
      return slot;
    }
  }

  /// number_in() and find() may be called only while no thread is inserting.
  [[nodiscard]] u32 number_in(Slot slot) const { return static_cast<u32>(entries_[slot]); }

  /// Finds a thing that was inserted. If no other has its hash, no comparison is needed.
  template <class IsEqual>
  std::optional<u32> find(u32 hash, IsEqual is_equal) const {
    std::optional<u32> found;
    for (Slot slot = home(hash); entries_[slot] != kEmpty; slot = next(slot)) {
      if (entries_[slot] >> 32 != hash) continue;
      if (found && is_equal(*found)) break;
      found = number_in(slot);
    }
    return found;
  }

 private:
  static constexpr u64 kEmpty = ~u64{0};

  [[nodiscard]] Slot home(u32 hash) const {
    return static_cast<Slot>(u64{hash} * entries_.size() >> 32);
  }
  [[nodiscard]] Slot next(Slot slot) const { return slot + 1 == entries_.size() ? 0 : slot + 1; }

  std::span<u64> entries_;  ///< The hash in the high half, and the number in the low.
};

}  // namespace cycles::detail
