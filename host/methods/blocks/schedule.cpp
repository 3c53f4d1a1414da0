#include "methods/blocks/schedule.hpp"

#include "runtime/counting.hpp"

namespace cycles::detail {
namespace {

constexpr u64 kRowsPerTask = 4096;

}  // namespace

RowOrder::RowOrder(const Table& table, std::span<const u32> kept, u32 block_rows,
                   MemoryBudget& memory)
    : table_(table),
      rows_(table.rows),
      block_rows_(block_rows),
      memory_(memory),
      last_parents_(memory, rows_.size()) {
  assert(block_rows > 0 && block_rows <= kLineBits);
  for (unsigned level = 0; level < rows_.levels(); ++level) {
    const Interval all{rows_.level_starts[level], rows_.level_starts[level + 1]};
    for (u32 row = all.first; row < all.end; row += block_rows) block_starts_.push_back(row);
    fill_in_parallel({&last_parents_[all.first], all.size()}, all.end);
  }
  block_starts_.push_back(rows_.size());
  // From the last row down, so that the first parent seen is nearly always the last.
  parallel_ranges(rows_.size(), kRowsPerTask, [&](u64 first, u64 count) {
    for (u64 i = first; i < first + count; ++i) {
      const auto row = static_cast<u32>(rows_.size() - 1 - i);
      for (const u32 option : rows_.options[row])
        raise_to(last_parents_[RowLink{option}.row()], row);
    }
  });
  for (const u32 row : kept) last_parents_[row] = kNever;
}

u32 RowOrder::block_of(u32 row) const {
  return static_cast<u32>(std::ranges::upper_bound(block_starts_, row) - block_starts_.begin() - 1);
}

u32 RowOrder::count_live(Interval rows, u32 rows_done) const {
  u32 live = 0;
  for (u32 row = rows.first; row < rows.end; ++row) live += is_live(row, rows_done) ? 1 : 0;
  return live;
}

const Schedule& RowOrder::schedule(u32 first, u32 batch_rows, u32 lag) {
  if (std::exchange(first_, first) != first) schedules_.clear();
  const std::pair key(batch_rows, lag);
  if (!schedules_.contains(key)) {
    Schedule schedule{cut(first, batch_rows), {}};
    for (u32 plane = 0; plane < table_.planes; ++plane) {
      const bool quiet_only = bars_threats(table_.rules, plane);
      Slots& slots = schedule.slots[quiet_only ? 1 : 0];
      if (slots.of_row.empty()) slots = give_slots(schedule.batches, lag, quiet_only);
    }
    schedules_.emplace(key, std::move(schedule));
  }
  return schedules_.at(key);
}

std::vector<ScheduledBatch> RowOrder::cut(u32 first, u32 batch_rows) const {
  assert(batch_rows % 64 == 0 && block_starts_[block_of(first)] == first);
  // Short blocks would not lie at whole lines of a batch's lanes.
  const u32 at_once = block_rows_ == kLineBits ? std::max(1U, batch_rows / kLineBits) : 1;
  std::vector<ScheduledBatch> batches;
  for (u32 block = block_of(first); block < blocks(); block = batches.back().blocks.end) {
    const u32 level_end = rows_.level_starts[rows_.level_of(block_starts_[block]) + 1];
    const Interval taken{block, std::min(block + at_once, block_of(level_end))};
    const Interval rows = rows_of(taken);
    for (u32 lane = 0; lane < rows.size(); lane += batch_rows)
      batches.push_back(
          {{rows.first + lane, std::min(batch_rows, rows.size() - lane)}, taken, lane});
  }
  parallel_ranges(batches.size(), divide_up(kRowsPerTask, batch_rows), [&](u64 start, u64 count) {
    for (ScheduledBatch& batch : std::span(batches).subspan(start, count)) {
      const auto [row, size] = batch.rows;
      const u32* const options = rows_.options.items.data();
      u32 highest = 0;
      for (u32 i = rows_.options.starts[row]; i < rows_.options.starts[row + size]; ++i)
        highest = std::max(highest, RowLink{options[i]}.row() + 1);
      batch.reads_below = highest;
      for (batch.quiet = size; batch.quiet > 0 && !rows_.is_quiet(row + batch.quiet - 1);)
        --batch.quiet;
    }
  });
  return batches;
}

// Rows are sorted by the batch that reads them last, and hand their slots on in that order.
Slots RowOrder::give_slots(std::span<const ScheduledBatch> batches, u32 lag,
                           bool quiet_only) const {
  std::vector<u32> ends;
  for (const ScheduledBatch& batch : batches) ends.push_back(batch.rows.first + batch.rows.count);
  Slots slots{{memory_, rows_.size()}};
  // Until a row has its slot, it holds the number of that batch there.
  parallel_ranges(rows_.size(), kRowsPerTask, [&](u64 first, u64 count) {
    for (auto row = static_cast<u32>(first); row < first + count; ++row) {
      const bool needs_one =
          is_live(row, batches.front().rows.first) && (!quiet_only || rows_.is_quiet(row));
      const auto last_reader = std::ranges::upper_bound(ends, last_parents_[row]);
      slots.of_row[row] = needs_one ? static_cast<u32>(last_reader - ends.begin()) : kNoSlot;
    }
  });
  const Sorted freed = sort_by_key<u32>(slots.of_row, static_cast<u32>(ends.size()), memory_);

  for (u32 number = 0, row = 0, reused = 0; number < ends.size(); ++number) {
    for (const u32 free = freed.starts[number - std::min(number, lag)]; row < ends[number]; ++row) {
      if (slots.of_row[row] == kNoSlot) continue;
      slots.of_row[row] = reused < free ? slots.of_row[freed.numbers[reused++]] : slots.count++;
    }
  }
  return slots;
}

}  // namespace cycles::detail
