// The order in which a table's rows are filled, and where each lives meanwhile. A row is needed
// only until its last parent is done, and then its slot of memory goes to a later row. So the most
// that is ever held is known, and allocated once, before the first row is filled.
#pragma once

#include <vector>

#include "methods/blocks/table.hpp"

namespace cycles::detail {

struct ScheduledBatch {
  Batch rows;
  unsigned
      level;  ///< Counted from the start of the game, so the first batches have the last level.
  u32 after;  ///< Its options are all in this many first batches.
};

struct Schedule {
  std::vector<ScheduledBatch> batches;
  /// For each row. No batch writes a slot that it reads, and a probed row keeps its slot.
  HostArray<u32> slot_of;
  u32 slots = 0;
};

/// A slot that a batch reads or writes is not written by the next `lag` batches, so those may run
/// beside it.
Schedule schedule_rows(const Table& table, u32 batch_rows, u32 lag, MemoryBudget& memory);

}  // namespace cycles::detail
