// The values of a level in host memory, in chunks of consecutive keys. A chunk that no parent
// needs any more is used again for the level being written, so two levels take less than their
// sum and pages are faulted in only once.
#pragma once

#include <algorithm>
#include <vector>

#include "solver/pipeline.hpp"

namespace cycles::detail {

inline constexpr u64 kChunkStates = 512;

/// Not thread-safe.
template <class Item>
class ChunkPool {
 public:
  ChunkPool(MemoryBudget& memory, u64 items_per_state)
      : memory_(memory), items_per_state_(items_per_state) {}

  [[nodiscard]] u64 items_per_state() const { return items_per_state_; }

  Item* take() {
    if (free_.empty()) grow();
    Item* const chunk = free_.back();
    free_.pop_back();
    return chunk;
  }
  void give_back(Item* chunk) { free_.push_back(chunk); }

 private:
  void grow() {
    constexpr u64 kPadding = 64 / sizeof(Item);  // A vector load may run past the last state.
    const u64 items = kChunkStates * items_per_state_ + kPadding;
    // Slabs hold several chunks so that they fill huge pages.
    const u64 bytes = std::min(
        {u64{32} << 20, std::max(held_ / 4, std::min(held_, u64{8} << 20)), memory_.free() / 4});
    const u64 chunks = std::max<u64>(1, bytes / (items * sizeof(Item)));
    HostArray<Item>& slab = slabs_.emplace_back(memory_, chunks * items);
    held_ += slab.size() * sizeof(Item);
    for (u64 i = chunks; i-- > 0;) free_.push_back(slab.data() + i * items);
  }

  MemoryBudget& memory_;
  u64 items_per_state_;
  u64 held_ = 0;
  std::vector<HostArray<Item>> slabs_;
  std::vector<Item*> free_;
};

template <class Item>
class ChunkedValues final : public LevelValues<Item> {
 public:
  explicit ChunkedValues(ChunkPool<Item>& pool) : pool_(&pool) {}

  /// Gives every chunk back, and starts a level of this many states.
  void reset(u64 states) {
    release_from(0);
    chunks_.assign(divide_up(states, kChunkStates), nullptr);
    held_end_ = chunks_.size();
  }

  [[nodiscard]] u64 chunk_count() const { return chunks_.size(); }
  [[nodiscard]] const Item* const* chunks() const { return chunks_.data(); }

  /// The chunk, taken from the pool on first use.
  Item* chunk(u64 index) {
    if (chunks_[index] == nullptr) chunks_[index] = pool_->take();
    return chunks_[index];
  }

  void release_from(u64 first) {
    for (; held_end_ > first; --held_end_) {
      if (Item* const chunk = std::exchange(chunks_[held_end_ - 1], nullptr))
        pool_->give_back(chunk);
    }
  }

  /// Calls `visit(chunk, offset in it, items before, items)` on each piece of a range of states.
  template <class Visit>
  void for_each_piece(u64 first, u64 count, Visit visit) const {
    const u64 each = pool_->items_per_state();
    for (u64 at = first; at < first + count;) {
      const u64 states = std::min(first + count - at, kChunkStates - at % kChunkStates);
      visit(at / kChunkStates, at % kChunkStates * each, (at - first) * each, states * each);
      at += states;
    }
  }

  void read(u64 first, std::span<Item> out) const override {
    for_each_piece(first, out.size() / pool_->items_per_state(),
                   [&](u64 chunk, u64 offset, u64 before, u64 items) {
                     std::copy_n(chunks_.at(chunk) + offset, items, &out[before]);
                   });
  }

 private:
  ChunkPool<Item>* pool_;
  std::vector<Item*> chunks_;
  u64 held_end_ = 0;
};

/// The first chunk of a level that no state up to `parent` has a child in. A child's key is less
/// than its parent's, so working down from the largest key frees the level below from its top.
template <class Key>
u64 first_chunk_above(std::span<const Key> below, Key parent) {
  return divide_up(static_cast<u64>(std::ranges::lower_bound(below, parent) - below.begin()),
                   kChunkStates);
}

}  // namespace cycles::detail
