#include "methods/blocks/schedule.hpp"

#include <algorithm>

namespace cycles::detail {

Schedule schedule_rows(const Table& table, u32 batch_rows, u32 lag, MemoryBudget& memory) {
  const Axis& rows = table.rows;
  Schedule schedule{{}, {memory, rows.size()}, 0};
  // For each row, the last batch that needs it.
  HostArray<u32> last_use(memory, rows.size());
  for (unsigned level = 0; level < rows.levels(); ++level) {
    const u32 end = rows.level_starts[level + 1];
    for (u32 first = rows.level_starts[level]; first < end; first += batch_rows) {
      const Batch batch{first, std::min(batch_rows, end - first)};
      const auto number = static_cast<u32>(schedule.batches.size());
      std::fill_n(&last_use[first], batch.count, number);
      u32 rows_needed = 0;
      for (u32 i = rows.options.starts[first]; i < rows.options.starts[first + batch.count]; ++i) {
        const u32 option = RowLink{rows.options.items[i]}.row();
        last_use[option] = number;
        rows_needed = std::max(rows_needed, option + 1);
      }
      const auto unneeded = std::ranges::partition_point(
          schedule.batches, [&](const ScheduledBatch& b) { return b.rows.first < rows_needed; });
      schedule.batches.push_back({batch, rows.levels() - 1 - level,
                                  static_cast<u32>(unneeded - schedule.batches.begin())});
    }
  }
  const auto never = static_cast<u32>(schedule.batches.size());
  for (const std::optional<Probe>& probe : table.probes) {
    if (probe) last_use[probe->row] = never;
  }

  std::vector<std::vector<u32>> freed_after(never + 1);
  std::vector<u32> free;
  for (u32 number = 0; number < never; ++number) {
    const Batch batch = schedule.batches[number].rows;
    for (u32 row = batch.first; row < batch.first + batch.count; ++row) {
      if (free.empty()) free.push_back(schedule.slots++);
      schedule.slot_of[row] = free.back();
      freed_after[last_use[row]].push_back(free.back());
      free.pop_back();
    }
    if (number < lag) continue;
    const std::vector<u32> freed = std::move(freed_after[number - lag]);
    free.insert(free.end(), freed.begin(), freed.end());
  }
  return schedule;
}

}  // namespace cycles::detail
