#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>

#include "cycles/detail/keys.hpp"

namespace cycles::detail::cpu {

/// Calls `visit(i, index in sorted)` for each wanted key, and throws std::logic_error if one is
/// absent. Searches run side by side and without branches, so that their cache misses overlap.
template <class Key, class Visit>
void find_all(std::span<const Key> sorted, std::span<const Key> wanted, Visit visit) {
  constexpr u64 kAtOnce = 16;
  if (sorted.empty() && !wanted.empty()) throw std::logic_error("a level is missing");
  for (u64 first = 0; first < wanted.size(); first += kAtOnce) {
    const u64 count = std::min(kAtOnce, wanted.size() - first);
    const Key* const keys = &wanted[first];
    Array<const Key*, kAtOnce> at;
    for (u64 i = 0; i < kAtOnce; ++i) at[i] = sorted.data();
    for (u64 span = sorted.size(); span > 1; span -= span / 2) {
      const u64 half = span / 2;
      for (u64 i = 0; i < count; ++i) at[i] += half & -u64{at[i][half] <= keys[i]};
    }
    for (u64 i = 0; i < count; ++i) {
      if (*at[i] != keys[i]) throw std::logic_error("a child is missing from its level");
      visit(first + i, static_cast<u64>(at[i] - sorted.data()));
    }
  }
}

}  // namespace cycles::detail::cpu
