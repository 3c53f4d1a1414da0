// The SIMD kernel of the table of classes. It solves one batch of rows, a slice of columns at a
// time. Moves in the outer half never leave a slice, and moves in the inner half lead only to
// earlier columns, so a slice is finished while it is in cache.
#pragma once

#include <vector>

#include "methods/blocks/schedule.hpp"

namespace cycles::detail::cpu {

/// While one option's row is read, the row of the option this far on is fetched from memory.
inline constexpr u32 kLinksAhead = 64;

/// The rows that a vector has lanes for, on this CPU.
u32 batch_rows();

/// What one thread keeps while it takes a batch through its slices.
struct BatchWork {
  /// A slice takes up to `lines` cache lines of each segment.
  BatchWork(const BandView& view, const Schedule& order, u32 lines, MemoryBudget& memory);

  /// The slots of the batch's rows in a plane.
  [[nodiscard]] const u32* slots_in(u32 plane) const {
    return &schedule.slots_in(table.rules, plane).of_row[batch.first];
  }

  const BandView& table;
  const Schedule& schedule;
  Batch batch{};               ///< Its rows that may have a bit in the plane in hand.
  std::vector<RowLink> links;  ///< The options of all its rows, with slots in place of rows.
  std::vector<u32> link_starts;

  HostArray<u64> traits;   ///< A vector for each.
  HostArray<u64> allowed;  ///< A vector for each kind of column.
  HostArray<u64> octet;    ///< Eight rows of a slice, on their way in or out.
  HostArray<u64> squares;  ///< A slice, transposed.
  HostArray<u64> columns;  ///< A vector for each column so far, and for each import.
};

/// One plane of some lines of every segment, for all slots.
struct Slice {
  /// Where these lines start in each plane. Null in a plane that bars all their columns.
  u64* const* planes;
  u32 plane;
  u32 first_line;
  u32 lines;
  u32 segments;

  [[nodiscard]] u64* words() const { return planes[plane]; }
  /// A slot's share of the slice.
  [[nodiscard]] u64 slot_words() const { return segments * segment_words(); }
  [[nodiscard]] u64 segment_words() const { return u64{lines} * (kLineBits / 64); }
};

/// Call these in this order for each batch; solve_slice() and store_slice() for each slice of the
/// plane in turn. An inbox or outbox is that of the batch's block, from the word of its first lane
/// on.
void begin_batch(BatchWork& work, Batch batch);
void begin_plane(BatchWork& work, const ScheduledBatch& batch, u32 plane, const u64* inbox);
void solve_slice(BatchWork& work, const Slice& slice);
/// Writes the solved slice to the batch's slots.
void store_slice(BatchWork& work, const Slice& slice);
void end_plane(const BatchWork& work, u32 plane, u64* outbox);

}  // namespace cycles::detail::cpu
