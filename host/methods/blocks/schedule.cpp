#include "methods/blocks/schedule.hpp"

#include <algorithm>

namespace cycles::detail {

HostArray<u32> find_last_parents(const Axis& rows, MemoryBudget& memory) {
  HostArray<u32> last(memory, rows.size());
  for (unsigned level = 0; level < rows.levels(); ++level) {
    const u32 end = rows.level_starts[level + 1];
    for (u32 row = rows.level_starts[level]; row < end; ++row) {
      last[row] = end;
      for (const u32 option : rows.options[row]) last[RowLink{option}.row()] = row;
    }
  }
  return last;
}

Schedule schedule_rows(const Axis& rows, std::span<const u32> last_parents,
                       std::span<const Batch> batches, u32 lag, MemoryBudget& memory) {
  Schedule schedule{{memory, rows.size()}, 0, false, {}};
  std::vector<std::vector<u32>> freed_after(batches.size() + 1);
  std::vector<u32> free;
  const auto give_slot = [&](u32 row) {
    if (free.empty()) free.push_back(schedule.slots++);
    const auto last_reader = std::ranges::partition_point(
        batches, [&](Batch batch) { return batch.first + batch.count <= last_parents[row]; });
    freed_after[static_cast<u64>(last_reader - batches.begin())].push_back(free.back());
    schedule.slot_of[row] = free.back();
    free.pop_back();
  };

  for (u32 row = 0; row < batches.front().first; ++row) {
    schedule.slot_of[row] = kNoSlot;
    if (last_parents[row] >= batches.front().first) give_slot(row);
  }
  for (const Batch batch : batches) {
    u32 reads_below = 0;
    for (u32 row = batch.first; row < batch.first + batch.count; ++row) {
      give_slot(row);
      for (const u32 option : rows.options[row]) {
        reads_below = std::max(reads_below, RowLink{option}.row() + 1);
      }
    }
    schedule.batches.push_back({batch, reads_below});
    if (schedule.batches.size() <= lag) continue;
    const std::vector<u32> freed = std::move(freed_after[schedule.batches.size() - 1 - lag]);
    free.insert(free.end(), freed.begin(), freed.end());
  }
  return schedule;
}

}  // namespace cycles::detail
