// The order in which a table's rows are filled, and where each lives meanwhile. A row is needed
// only until its last parent is done, and then its slot of memory goes to a later row. So the most
// that is ever held is known, and allocated once, before the first row is filled.
#pragma once

#include <vector>

#include "methods/blocks/table.hpp"

namespace cycles::detail {

inline constexpr u32 kNoSlot = ~u32{0};
/// The last parent of a row that the answer is read from.
inline constexpr u32 kNever = ~u32{0};

struct ScheduledBatch {
  Batch rows;
  u32 reads_below;  ///< Its options are all among this many first rows.
};

struct Schedule {
  HostArray<u32> slot_of;  ///< For each row. No batch writes a slot that it reads for an option.
  u32 slots = 0;
  /// A row's slot holds the OR of its options when its turn comes, and they have no slots.
  bool gathered = false;
  std::vector<ScheduledBatch> batches;
};

/// For each row, the last row that needs it. A row that none needs lasts to the end of its level.
HostArray<u32> find_last_parents(const Axis& rows, MemoryBudget& memory);

/// For consecutive batches that end with the last row. Earlier rows get a slot if these need them.
/// A slot that a batch reads or writes is not written by the next `lag` batches, so those may run
/// beside it.
Schedule schedule_rows(const Axis& rows, std::span<const u32> last_parents,
                       std::span<const Batch> batches, u32 lag, MemoryBudget& memory);

}  // namespace cycles::detail
