// A row of the table as a level store holds it, and how rows are combined there.
//
//     row     | plane 0                           | plane 1 ...
//     plane   | segment 0 | segment 1 | ...       |      one segment for each symmetry
//     segment | bit 0, bit 1, ... | zeros         |      one bit for each orbit of columns
#pragma once

#include "engine/level_store.hpp"
#include "methods/blocks/table_view.hpp"
#include "methods/question.hpp"

namespace cycles::detail {

struct RowShape {
  u32 planes;
  u32 segments;
  u32 segment_words;
  std::span<const u8> products;  ///< As in TableView.

  [[nodiscard]] u64 plane_words() const { return u64{segments} * segment_words; }
  [[nodiscard]] u64 words() const { return planes * plane_words(); }
  [[nodiscard]] u64 bytes() const { return words() * sizeof(u64); }

  /// The value at a bit of a segment, in the row that the symmetry `element` takes to this one.
  [[nodiscard]] Bound value(const std::byte* row, u32 element, u32 segment, u32 bit) const {
    assert(element < segments && segment < segments && bit / 64 < segment_words);
    if (row == nullptr) throw std::logic_error("a row is missing from its level");
    const u64* word = reinterpret_cast<const u64*>(row) + start_of(element, segment) + bit / 64;
    for (u32 plane = 0; plane < planes; ++plane, word += plane_words()) {
      if ((*word >> (bit % 64)) % 2 == 1) return {plane, true};
    }
    return {planes, false};
  }

  /// ORs into a row the option that `element` takes to the stored one.
  void add_option(u64* __restrict row, const u64* stored, u32 element) const {
    for (u32 plane = 0; plane < planes; ++plane, stored += plane_words()) {
      for (u32 segment = 0; segment < segments; ++segment) {
        const u64* const from = stored + start_of(element, segment);
        for (u64 i = 0, end = segment_words; i < end; ++i) *row++ |= from[i];
      }
    }
  }

  [[nodiscard]] u64 start_of(u32 element, u32 segment) const {
    return u64{products[element * segments + segment]} * segment_words;
  }
};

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
