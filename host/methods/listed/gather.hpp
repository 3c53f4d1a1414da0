// Listed rows live in a level store, which brings a batch the rows of its options.
#pragma once

#include "methods/blocks/row_shape.hpp"
#include "methods/parts/level_store.hpp"

namespace cycles::detail {

/// Sets the rows of a batch to the OR of their options, which the store brings by.
/// `options_of(state, add)` calls `add(key, element)` for each option of a state.
template <class Key, class LevelOf, class OptionsOf>
void gather_options(LevelStore<Key>& store, const RowShape& shape, std::span<const Key> states,
                    std::span<std::byte> rows, LevelOf level_of, OptionsOf options_of) {
  constexpr u32 kRowsPerTask = 64;
  std::vector<Requests<Key>> tasks(divide_up(states.size(), kRowsPerTask));
  parallel_ranges(states.size(), kRowsPerTask, [&](u64 first, u64 count) {
    std::ranges::fill(rows.subspan(first * shape.bytes(), count * shape.bytes()), std::byte{0});
    std::vector<Key> keys;
    std::vector<u32> tags;
    for (u32 i = 0; i < count; ++i) {
      options_of(states[first + i], [&](const Key& option, u32 element) {
        keys.push_back(option);
        tags.push_back(RowLink::to(i, element).bits);
      });
    }
    store.context.moves += keys.size();
    tasks[first / kRowsPerTask] = {keys, tags, level_of, store.index(), store.context.memory};
  });
  store.answer(tasks, [&](u64 task, u32 tag, const std::byte* option) {
    const RowLink to{tag};
    shape.add_option(
        reinterpret_cast<u64*>(&rows[(task * kRowsPerTask + to.row()) * shape.bytes()]),
        reinterpret_cast<const u64*>(option), to.element());
  });
}

/// How many rows to gather at once. Each batch reads the rows below it from disk again, so there it
/// is as large as can be. Ranks have those rows in memory, and keep the batch small beside them.
template <class Key>
u64 rows_to_gather(const LevelStore<Key>& store, u64 most_options, u64 rows_for_all_threads) {
  const u64 bytes = store.shape.value_bytes + most_options * Requests<Key>::kBytesEach;
  constexpr u64 kMostBytes = u64{4} << 30;  // So that a step takes seconds.
  const u64 quarter = store.room() / 4;     // On disk, this is left for the pieces that come by.
  if (store.residence == Residence::disk)
    return std::min(store.room() - quarter, kMostBytes) / bytes;
  return std::min(quarter / bytes, rows_for_all_threads);
}

}  // namespace cycles::detail
