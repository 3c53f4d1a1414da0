// What the ranks do together. Every step starts by telling each rank whether the sender has failed,
// so an error on one rank is thrown on all, where it would otherwise leave them waiting.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cycles/ranks.hpp"
#include "runtime/memory.hpp"

namespace cycles::detail {

/// Items for, or from, each rank in turn.
template <class T>
struct Parcels {
  Parcels(MemoryBudget& memory, std::span<const u64> counts) {
    for (const u64 count : counts) starts.push_back(starts.back() + count);
    items = HostArray<T>(memory, starts.back());
  }

  [[nodiscard]] std::span<T> of(unsigned rank) {
    return {items.data() + starts[rank], starts[rank + 1] - starts[rank]};
  }
  [[nodiscard]] std::vector<std::span<const T>> all() {
    std::vector<std::span<const T>> parcels;
    for (unsigned rank = 0; rank + 1 < starts.size(); ++rank) parcels.emplace_back(of(rank));
    return parcels;
  }

  HostArray<T> items;
  std::vector<u64> starts{0};
};

class Communicator {
 public:
  explicit Communicator(Ranks& ranks) : ranks_(ranks), rank_(ranks.rank()), size_(ranks.size()) {}

  [[nodiscard]] unsigned rank() const { return rank_; }
  [[nodiscard]] unsigned size() const { return size_; }
  [[nodiscard]] u64 bytes_sent() const { return bytes_sent_; }

  /// Runs work that has the steps below in it. If it throws on any rank, it throws on all.
  void together(const std::function<void()>& work);

  /// Gives each rank its number, and returns the number from each.
  std::vector<u64> swap_numbers(std::span<const u64> numbers);
  std::vector<u64> gather_numbers(u64 own) { return swap_numbers(std::vector<u64>(size_, own)); }
  bool any(bool own) { return std::ranges::count(gather_numbers(own ? 1 : 0), 1) > 0; }
  /// Rank 0's text.
  std::string broadcast(std::string text);
  /// As Ranks::exchange().
  void exchange(std::span<const std::span<const std::byte>> out,
                std::span<const std::span<std::byte>> in);

  template <class T>
  Parcels<T> send(const std::vector<std::span<const T>>& parcels, MemoryBudget& memory) {
    std::vector<u64> counts;
    std::vector<std::span<const std::byte>> out;
    for (const std::span<const T> parcel : parcels) {
      counts.push_back(parcel.size());
      out.push_back(std::as_bytes(parcel));
    }
    Parcels<T> received(memory, swap_numbers(counts));
    std::vector<std::span<std::byte>> in;
    for (unsigned rank = 0; rank < size_; ++rank)
      in.push_back(std::as_writable_bytes(received.of(rank)));
    exchange(out, in);
    return received;
  }

  template <class T>
  Parcels<T> gather(std::span<const T> own, MemoryBudget& memory) {
    return send(std::vector(size_, own), memory);
  }

 private:
  struct Head;
  std::vector<Head> swap_heads(const std::vector<Head>& out);
  std::string copy_text(unsigned from, u64 size, std::string text);
  void tell_failure(const std::exception& error);

  Ranks& ranks_;
  unsigned rank_;
  unsigned size_;
  u64 bytes_sent_ = 0;
};

// Sends runs of keys from every rank to any others, in one exchange.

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
