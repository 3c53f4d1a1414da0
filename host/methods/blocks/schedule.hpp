// The order in which a table's rows are filled, and where each lives meanwhile. A row is needed
// only until its last parent is done, and then its slot of memory goes to a later row. So the most
// that is ever held is known, and allocated once, before the first row is filled.
//
// A plane that bars threats (table_view.hpp) is all zeros in a row that holds one. So that plane
// has slots of its own, for the *quiet* rows only, which are those with no threat.
//
// Each level is cut into blocks of at most kLineBits rows, which are the same on every back end. A
// batch is a part of a block or, on a device, several blocks.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "methods/blocks/table.hpp"
#include "methods/catalog.hpp"

namespace cycles::detail {

inline constexpr u32 kNoSlot = ~u32{0};
/// The last parent of a row that the answer is read from.
inline constexpr u32 kNever = ~u32{0};
/// A device's batch. The larger it is, the more often an option's row is read again from cache.
inline constexpr u32 kMostBatchBlocks = 64;

struct ScheduledBatch {
  Batch rows;
  Interval blocks;
  u32 lane;             ///< The place of the batch's first row in its block, a multiple of 64.
  u32 reads_below = 0;  ///< Every option of the batch is a row below this number.
  u32 quiet = 0;        ///< Only this many of the batch's first rows may be quiet.

  /// The rows that may have a bit in a plane.
  [[nodiscard]] Batch rows_in(Rules rules, u32 plane) const {
    return {rows.first, bars_threats(rules, plane) ? quiet : rows.count};
  }
};

struct Slots {
  HostArray<u32> of_row;  ///< No batch writes a slot that it reads for an option.
  u32 count = 0;
};

struct Schedule {
  std::vector<ScheduledBatch> batches;
  std::array<Slots, 2> slots;  ///< Slots for all rows and for quiet rows, where a plane uses them.

  [[nodiscard]] const Slots& slots_in(Rules rules, u32 plane) const {
    return slots[bars_threats(rules, plane) ? 1 : 0];
  }
};

class RowOrder {
 public:
  /// The rows in `kept` last to the end.
  RowOrder(const Table& table, std::span<const u32> kept, u32 block_rows, MemoryBudget& memory);

  [[nodiscard]] u32 blocks() const { return static_cast<u32>(block_starts_.size() - 1); }
  [[nodiscard]] u32 block_of(u32 row) const;
  [[nodiscard]] Interval rows_of(Interval blocks) const {
    return {block_starts_[blocks.first], block_starts_[blocks.end]};
  }
  /// Whether a row is still needed when this many are done. One that none needs lasts to the end of
  /// its level.
  [[nodiscard]] bool is_live(u32 row, u32 rows_done) const {
    return last_parents_[row] >= rows_done;
  }
  [[nodiscard]] u32 count_live(Interval rows, u32 rows_done) const;

  /// Schedules the rows from `first` on, which starts a block. Earlier rows get a slot if they are
  /// live. A slot that a batch reads or writes is not written by the next `lag` batches, so those
  /// may run beside it. The result is good until a call with another first row.
  const Schedule& schedule(u32 first, u32 batch_rows, u32 lag);

 private:
  [[nodiscard]] std::vector<ScheduledBatch> cut(u32 first, u32 batch_rows) const;
  [[nodiscard]] Slots give_slots(std::span<const ScheduledBatch> batches, u32 lag,
                                 bool quiet_only) const;

  const Table& table_;
  const Axis& rows_;
  u32 block_rows_;
  MemoryBudget& memory_;
  HostArray<u32> last_parents_;
  std::vector<u32> block_starts_;
  u32 first_ = 0;
  std::map<std::pair<u32, u32>, Schedule> schedules_;  ///< All start at `first_`. Bands share them.
};

}  // namespace cycles::detail
