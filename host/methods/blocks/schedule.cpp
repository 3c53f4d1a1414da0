#include "methods/blocks/schedule.hpp"

#include <algorithm>

namespace cycles::detail {

RowOrder::RowOrder(const Axis& rows, std::span<const u32> kept, u32 block_rows,
                   MemoryBudget& memory)
    : rows_(rows), block_rows_(block_rows), memory_(memory), last_parents_(memory, rows.size()) {
  assert(block_rows > 0 && block_rows <= kLineBits);
  for (unsigned level = 0; level < rows.levels(); ++level) {
    const Interval all{rows.level_starts[level], rows.level_starts[level + 1]};
    for (u32 row = all.first; row < all.end; row += block_rows) block_starts_.push_back(row);
    for (u32 row = all.first; row < all.end; ++row) {
      last_parents_[row] = all.end;
      for (const u32 option : rows.options[row]) last_parents_[RowLink{option}.row()] = row;
    }
  }
  block_starts_.push_back(rows.size());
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
    Schedule schedule{{memory_, rows_.size()}, 0, cut(first, batch_rows)};
    give_slots(schedule, lag);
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
          {{rows.first + lane, std::min(batch_rows, rows.size() - lane)}, 0, taken, lane});
  }
  return batches;
}

void RowOrder::give_slots(Schedule& schedule, u32 lag) const {
  const std::span<ScheduledBatch> batches = schedule.batches;
  std::vector<std::vector<u32>> freed_after(batches.size() + 1);
  std::vector<u32> free;
  const auto give_slot = [&](u32 row) {
    if (free.empty()) free.push_back(schedule.slots++);
    const auto last_reader =
        std::ranges::partition_point(batches, [&](const ScheduledBatch& batch) {
          return is_live(row, batch.rows.first + batch.rows.count);
        });
    freed_after[static_cast<u64>(last_reader - batches.begin())].push_back(free.back());
    schedule.slot_of[row] = free.back();
    free.pop_back();
  };

  const u32 first = batches.front().rows.first;
  for (u32 row = 0; row < first; ++row) {
    schedule.slot_of[row] = kNoSlot;
    if (is_live(row, first)) give_slot(row);
  }
  for (u64 number = 0; number < batches.size(); ++number) {
    ScheduledBatch& batch = batches[number];
    for (u32 row = batch.rows.first; row < batch.rows.first + batch.rows.count; ++row) {
      give_slot(row);
      for (const u32 option : rows_.options[row])
        batch.reads_below = std::max(batch.reads_below, RowLink{option}.row() + 1);
    }
    if (number < lag) continue;
    const std::vector<u32> freed = std::move(freed_after[number - lag]);
    free.insert(free.end(), freed.begin(), freed.end());
  }
}

}  // namespace cycles::detail
