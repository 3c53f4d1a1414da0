// Sums and counting sorts on all threads. No result depends on the number of threads.
#pragma once

#include <numeric>
#include <vector>

#include "runtime/memory.hpp"
#include "runtime/parallel.hpp"

namespace cycles::detail {

/// The items in a range, if there are to be a few ranges for each thread and none is tiny.
inline u64 range_for(u64 items) {
  constexpr u64 kLeastItems = 1 << 14;
  return std::max(kLeastItems, divide_up(items, u64{4} * thread_count()));
}

/// Replaces each number by the sum of those before it. Returns the sum of all.
template <class Number>
u64 sum_up(std::span<Number> numbers) {
  const u64 step = range_for(numbers.size());
  std::vector<u64> sums(divide_up(numbers.size(), step) + 1);
  parallel_ranges(numbers.size(), step, [&](u64 first, u64 count) {
    sums[first / step] = std::reduce(&numbers[first], &numbers[first] + count, u64{0});
  });
  std::exclusive_scan(sums.begin(), sums.end(), sums.begin(), u64{0});
  parallel_ranges(numbers.size(), step, [&](u64 first, u64 count) {
    std::exclusive_scan(&numbers[first], &numbers[first] + count, &numbers[first],
                        static_cast<Number>(sums[first / step]));
  });
  return sums.back();
}

/// Some numbers in order of their keys. Those with one key are in their own order.
struct Sorted {
  HostArray<u32> numbers;
  std::vector<u32> starts;  ///< The place of each key's first number, and then the end.
};

/// Sorts the numbers i below `keys.size()` by `keys[i]`. A number whose key is `key_count` or more
/// is left out.
template <class Key>
Sorted sort_by_key(std::span<const Key> keys, u32 key_count, MemoryBudget& memory) {
  // Each range counts every key, so a range is never shorter than the list of keys.
  const u64 step = std::max<u64>(range_for(keys.size()), key_count);
  std::vector<std::vector<u32>> places(divide_up(keys.size(), step));
  parallel_ranges(keys.size(), step, [&](u64 first, u64 count) {
    std::vector<u32>& counts = places[first / step];
    counts.resize(key_count + 1);
    for (const Key key : keys.subspan(first, count)) ++counts[std::min<u32>(key, key_count)];
  });
  std::vector<u32> starts{0};
  for (u32 key = 0, place = 0; key < key_count; ++key) {
    for (std::vector<u32>& of_range : places) place += std::exchange(of_range[key], place);
    starts.push_back(place);
  }
  HostArray<u32> numbers(memory, starts.back());
  parallel_ranges(keys.size(), step, [&](u64 first, u64 count) {
    std::vector<u32>& next = places[first / step];
    for (u64 i = first; i < first + count; ++i) {
      if (keys[i] < key_count) numbers[next[keys[i]]++] = static_cast<u32>(i);
    }
  });
  return {std::move(numbers), std::move(starts)};
}

/// Sets a number to `least` if it is less. Threads may raise the same number at once.
template <class Number>
void raise_to(Number& number, Number least) {
  const std::atomic_ref<Number> shared(number);
  // Most are high enough already, and a store would take the cache line from the other cores.
  for (Number seen = shared.load(std::memory_order_relaxed);
       seen < least && !shared.compare_exchange_weak(seen, least, std::memory_order_relaxed);) {
  }
}

template <class T>
void fill_in_parallel(std::span<T> items, T value) {
  parallel_ranges(items.size(), (1 << 20) / sizeof(T),
                  [&](u64 first, u64 count) { std::fill_n(&items[first], count, value); });
}

}  // namespace cycles::detail
