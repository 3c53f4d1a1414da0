// Sends runs of keys from every rank to any others, in one exchange.
#pragma once

#include "saving/ranks/communicator.hpp"

namespace cycles::detail {

template <class Key>
struct KeyRun {
  unsigned rank;  ///< Where it goes or, once delivered, where it came from.
  u64 label;      ///< Such as its level.
  std::span<const Key> keys;
};

template <class Key>
struct Delivery {
  HostArray<Key> keys;
  std::vector<KeyRun<Key>> runs;  ///< By sender, and then in the order of sending.
};

/// Sorts the runs by rank.
template <class Key>
Delivery<Key> deliver(std::vector<KeyRun<Key>>& runs, Communicator& ranks, MemoryBudget& memory) {
  struct Head {
    u64 label;
    u64 keys;
  };
  std::ranges::stable_sort(runs, {}, &KeyRun<Key>::rank);
  std::vector<u64> run_counts(ranks.size());
  std::vector<u64> key_counts(ranks.size());
  for (const KeyRun<Key>& run : runs) {
    ++run_counts[run.rank];
    key_counts[run.rank] += run.keys.size();
  }
  Parcels<Head> heads(memory, run_counts);
  Parcels<Key> keys(memory, key_counts);
  Head* next_head = heads.items.data();
  Key* next_key = keys.items.data();
  for (const KeyRun<Key>& run : runs) {
    *next_head++ = {run.label, run.keys.size()};
    next_key = std::ranges::copy(run.keys, next_key).out;
  }

  heads = ranks.send(heads.all(), memory);
  Delivery<Key> delivery{ranks.send(keys.all(), memory).items, {}};
  const Key* at = delivery.keys.data();
  for (unsigned rank = 0; rank < ranks.size(); ++rank) {
    for (const Head head : heads.of(rank)) {
      delivery.runs.push_back({rank, head.label, {std::exchange(at, at + head.keys), head.keys}});
    }
  }
  return delivery;
}

}  // namespace cycles::detail
