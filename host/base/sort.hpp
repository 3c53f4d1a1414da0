// Sorts keys, by Highway's vqsort, for the key widths that it takes.
#pragma once

#include <algorithm>
#include <span>

#include "base/wide_key.hpp"

namespace cycles::detail {

void sort(std::span<u64> keys);
void sort(std::span<u128> keys);
void sort(std::span<u256> keys);
void sort(std::span<u512> keys);

/// Sorts in place and returns the distinct keys, which are at the front.
template <class Key>
std::span<const Key> sort_unique(std::span<Key> keys) {
  sort(keys);
  if (keys.empty()) return keys;
  // Repeats come at random, so std::unique's branch would be mispredicted half the time.
  u64 size = 1;
  Key previous = keys[0];
  for (const Key key : keys.subspan(1)) {
    keys[size] = key;
    size += key != previous ? 1 : 0;
    previous = key;
  }
  return keys.first(size);
}

}  // namespace cycles::detail
