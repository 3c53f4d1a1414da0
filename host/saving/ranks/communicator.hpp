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
  void tell_failure();

  Ranks& ranks_;
  unsigned rank_;
  unsigned size_;
  u64 bytes_sent_ = 0;
};

}  // namespace cycles::detail
