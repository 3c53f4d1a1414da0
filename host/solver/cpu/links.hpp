// Children and where to find them, for a batch of states on one CPU thread.
#pragma once

#include <span>

#include "base/memory.hpp"
#include "cycles/detail/half.hpp"

namespace cycles::detail::cpu {

/// The kernels work on whole groups of this many keys, so buffers need this much room to spare.
inline constexpr u64 kGroup = 32;

/// Writes the reduced children of the states, in the order of their darts, and returns how many.
/// If given, `starts` gets where each state's children begin, and `links` the symmetries used.
u64 write_children(const HalfView<u64>& half, std::span<const u64> states, u64* children,
                   u32* starts, Link* links);
u64 write_children(const HalfView<u128>& half, std::span<const u128> states, u128* children,
                   u32* starts, Link* links);

template <class Key>
class Links {
 public:
  explicit Links(MemoryBudget& memory) : memory_(memory) {}

  /// Throws std::logic_error if a child is not among the states below.
  void find(const HalfView<Key>& half, std::span<const Key> states, u64 max_children,
            std::span<const Key> below);

  [[nodiscard]] u64 count() const { return count_; }
  [[nodiscard]] std::span<const Link> of(u64 state) const {
    return {links_.data() + starts_[state], links_.data() + starts_[state + 1]};
  }

 private:
  MemoryBudget& memory_;
  HostArray<Key> children_;
  HostArray<u32> starts_;
  HostArray<Link> links_;
  u64 count_ = 0;
};

}  // namespace cycles::detail::cpu
