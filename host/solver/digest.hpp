// A hash of a level that is the same for every back end, key width, batch size and thread count.
#pragma once

#include <span>
#include <vector>

#include "cycles/solve.hpp"
#include "solver/pipeline.hpp"

namespace cycles::detail {

u64 hash_bytes(std::span<const std::byte> bytes, u64 seed);

/// A sum over the states, so the digests of the pieces of a level add up to the level's.
template <class Key>
u64 digest_states(std::span<const Key> states, const std::byte* values, u64 value_bytes) {
  u64 sum = 0;
  for (const Key& key : states) {
    auto bytes = std::as_bytes(std::span(&key, 1));
    while (!bytes.empty() && bytes.back() == std::byte{0}) bytes = bytes.first(bytes.size() - 1);
    sum += hash_bytes({values, value_bytes}, hash_bytes(bytes, 0));
    values += value_bytes;
  }
  return sum;
}

template <class Key, class Item>
LevelDigest digest_level(std::span<const Key> states, const LevelValues<Item>& values,
                         u64 items_per_state) {
  constexpr u64 kStep = 256;
  std::vector<Item> items;
  u64 hash = 0;
  for (u64 first = 0; first < states.size(); first += kStep) {
    const u64 count = std::min(kStep, states.size() - first);
    items.resize(count * items_per_state);
    values.read(first, items);
    hash += digest_states(states.subspan(first, count), std::as_bytes(std::span(items)).data(),
                          items_per_state * sizeof(Item));
  }
  return {states.size(), hash};
}

}  // namespace cycles::detail
