// The pieces of a batch as one array of keys, for passes that cut a batch their own way.
#pragma once

#include "base/memory.hpp"
#include "solver/streaming.hpp"

namespace cycles::detail {

template <class Key>
class JoinedBatch {
 public:
  JoinedBatch(std::span<const PieceView<Key>> batch, MemoryBudget& memory) : batch_(batch) {
    for (const PieceView<Key>& piece : batch) starts_.push_back(starts_.back() + piece.keys.size());
    keys_ = HostArray<Key>(memory, starts_.back());
    for (std::size_t i = 0; i < batch.size(); ++i)
      std::ranges::copy(batch[i].keys, &keys_[starts_[i]]);
  }

  [[nodiscard]] std::span<const Key> keys() const { return keys_; }

  /// Calls `visit(states before them in the range, their values)` on the share of each piece.
  template <class Item, class Visit>
  void for_each_share(u64 first, u64 count, u64 items_per_state, Visit visit) const {
    for (u64 at = first; at < first + count;) {
      const auto piece =
          static_cast<std::size_t>(std::ranges::upper_bound(starts_, at) - starts_.begin()) - 1;
      const u64 states = std::min(first + count, starts_[piece + 1]) - at;
      Item* const values =
          reinterpret_cast<Item*>(batch_[piece].values) + (at - starts_[piece]) * items_per_state;
      visit(at - first, std::span(values, states * items_per_state));
      at += states;
    }
  }

  template <class Item>
  void set_values(u64 first, std::span<const Item> values) const {
    for_each_share<Item>(first, values.size(), 1, [&](u64 before, std::span<Item> share) {
      std::ranges::copy(values.subspan(before, share.size()), share.begin());
    });
  }

 private:
  std::span<const PieceView<Key>> batch_;
  std::vector<u64> starts_{0};
  HostArray<Key> keys_;
};

}  // namespace cycles::detail
