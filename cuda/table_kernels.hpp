// The kernels of the table of classes. Rows and columns are both filled by a gather and an OR, in
// which neighbouring threads read neighbouring 16-byte Units. A transposition goes between the two.
#pragma once

#include "bit_square.hpp"
#include "device.hpp"
#include "methods/blocks/schedule.hpp"

namespace cycles::detail::CYCLES_BACKEND {

inline constexpr u32 kLineUnits = kLineBits / kUnitBits;

/// The live rows, and a batch of them that is being solved.
struct BatchView {
  Span<const u32> slot_of;
  Span<Unit> slots;    ///< By slot, plane and segment.
  Span<Unit> columns;  ///< The batch transposed: `lane_units` Units for each column and import.
  u32 first;
  u32 count;
  u32 lane_units;
  u32 plane;

  /// Where a segment of a row starts, in this plane.
  [[nodiscard]] CYCLES_KERNEL u64 start(const TableView& table, u32 row, u32 segment) const {
    return ((u64{slot_of[row]} * table.planes + plane) * table.segments + segment) *
           table.segment_lines * kLineUnits;
  }
};

/// ORs `load(item)` over a list. Four loads are issued before any is used, so that their waits
/// overlap. A short group repeats its last item.
template <class Load>
CYCLES_KERNEL void gather_or(Span<const u32> list, Unit& any, Load load) {
  for (u64 first = 0; first < list.size; first += 4) {
    Array<Unit, 4> loaded;
    CYCLES_UNROLL(4)
    for (u64 i = 0; i < 4; ++i) {
      loaded[i] = load(list[first + i < list.size ? first + i : list.size - 1]);
    }
    CYCLES_UNROLL(4)
    for (u64 i = 0; i < 4; ++i) any |= loaded[i];
  }
}

/// Sets each row of the batch to the OR of its options and its lower planes. A warp takes a strip
/// of one row. Warps go through the rows strip by strip, so that options are read again while in
/// cache.
struct GatherRows {
  static constexpr u32 kStripUnits = 32;

  static u64 threads(const TableView& table, u32 rows) {
    return round_up(u64{table.segment_lines} * kLineUnits, kStripUnits) * table.segments * rows;
  }

  CYCLES_KERNEL void operator()(u64 i, const TableView& table, const BatchView& batch) const {
    const auto warp = static_cast<u32>(i / kStripUnits);
    const u32 row = batch.first + warp % batch.count;
    const u32 segment = warp / batch.count % table.segments;
    const u32 unit =
        warp / batch.count / table.segments * kStripUnits + static_cast<u32>(i % kStripUnits);
    if (unit >= table.segment_lines * kLineUnits) return;

    const u64 own = batch.start(table, row, segment) + unit;
    Unit any{0, 0};
    for (u64 lower = 1; lower <= batch.plane; ++lower) {
      any |= batch.slots[own - lower * table.segments * table.segment_lines * kLineUnits];
    }
    gather_or(table.rows.options[row], any, [&](u32 bits) {
      const RowLink link{bits};
      return batch
          .slots[batch.start(table, link.row(), table.linked_segment(link, segment)) + unit];
    });
    batch.slots[own] = any;
  }
};

struct FindTraits {
  CYCLES_KERNEL void operator()(u64 i, const TableView& table, const BatchView& batch,
                                Span<u64> traits) const {
    const u32 words = 2 * batch.lane_units;
    traits[i] = trait_lanes(table, {batch.first, batch.count}, static_cast<u32>(i) / words,
                            static_cast<u32>(i) % words);
  }
};

struct FindAllowed {
  CYCLES_KERNEL void operator()(u64 i, const TableView& table, const BatchView& batch,
                                Span<u64> traits, Span<Unit> allowed) const {
    const auto unit = static_cast<u32>(i % batch.lane_units);
    const auto lanes = allowed_lanes<2>(table, batch.plane, static_cast<u32>(i / batch.lane_units),
                                        batch.first + unit * kUnitBits, &traits[u64{2} * unit],
                                        u64{2} * batch.lane_units);
    allowed[i] = {lanes[0], lanes[1]};
  }
};

/// Finishes the columns of one level, from `first` on.
struct SolveColumns {
  CYCLES_KERNEL void operator()(u64 i, const TableView& table, const BatchView& batch, u32 first,
                                Span<Unit> allowed) const {
    const u64 column = first + i / batch.lane_units;
    const u64 unit = i % batch.lane_units;
    Unit& own = batch.columns[column * batch.lane_units + unit];
    Unit any = own;
    gather_or(table.columns.options[column], any,
              [&](u64 option) { return batch.columns[option * batch.lane_units + unit]; });
    const Unit mask = allowed[u64{table.columns.kinds[column]} * batch.lane_units + unit];
    own = {mask.low & ~any.low, mask.high & ~any.high};
  }
};

/// Copies a batch's rows to its columns, or back. A team takes a tile of 512 rows by 512 columns,
/// so that it reads and writes whole cache lines, and one thread turns each square of 32 by 32.
template <bool kToColumns>
struct Transpose {
  static constexpr u32 kSquares = kLineBits / kSquareBits;
  /// Spare words after each square and each row of squares spread a warp over the banks.
  static constexpr u32 kSquarePitch = kSquareBits + 1;
  static constexpr u32 kRowPitch = kSquares * kSquarePitch + 2;
  static constexpr u64 kScratchWords = u64{kSquares} * kRowPitch;

  static u64 teams(const TableView& table, u32 lane_units) {
    return u64{table.segments} * table.segment_lines * (lane_units / kLineUnits);
  }

  CYCLES_KERNEL void operator()(const system::Team& team, const TableView& table,
                                const BatchView& batch) const {
    const u32 lane_lines = batch.lane_units / kLineUnits;
    const auto index = static_cast<u32>(team.index);
    const u32 lane_line = index % lane_lines;
    const u32 segment = index / lane_lines % table.segments;
    const u32 line = index / lane_lines / table.segments;
    // One of the tile's 512 lines in memory, or null where there is no such row or column.
    const auto line_at = [&](bool of_row, u32 i) -> Unit* {
      if (of_row) {
        const u32 lane = lane_line * kLineBits + i;
        if (lane >= batch.count) return nullptr;
        return &batch.slots[batch.start(table, batch.first + lane, segment) +
                            u64{line} * kLineUnits];
      }
      const u64 column = (u64{line} * kLineBits + i) * table.segments + segment;
      if (column >= table.columns.kinds.size) return nullptr;
      return &batch.columns[column * batch.lane_units + u64{lane_line} * kLineUnits];
    };

    team.for_each(kLineBits * kLineUnits, [&](u32 i) {
      const u32 at = i / kLineUnits;
      const Unit* const from = line_at(kToColumns, at);
      scatter(from != nullptr ? from[i % kLineUnits] : Unit{0, 0},
              square(team, at / kSquareBits, i % kLineUnits * 4) + at % kSquareBits, kSquarePitch);
    });
    team.for_each(kSquares * kSquares,
                  [&](u32 i) { transpose_square(square(team, i / kSquares, i % kSquares)); });
    team.for_each(kLineBits * kLineUnits, [&](u32 i) {
      const u32 at = i / kLineUnits;
      Unit* const to = line_at(!kToColumns, at);
      if (to == nullptr) return;
      to[i % kLineUnits] =
          collect(square(team, i % kLineUnits * 4, at / kSquareBits) + at % kSquareBits, kRowPitch);
    });
  }

 private:
  CYCLES_KERNEL static u32* square(const system::Team& team, u32 row, u32 column) {
    return team.scratch + (row * kRowPitch + column * kSquarePitch);
  }
};

/// Copies rows between their slots and a buffer in which they lie side by side.
struct CopyRows {
  CYCLES_KERNEL void operator()(u64 i, Span<u32> chosen, u64 row_units, bool to_buffer,
                                Span<Unit> slots, Span<Unit> buffer) const {
    const u32 slot = chosen[i / row_units];
    if (to_buffer) {
      buffer[i] = slot == kNoSlot ? Unit{0, 0} : slots[slot * row_units + i % row_units];
    } else if (slot != kNoSlot) {
      slots[slot * row_units + i % row_units] = buffer[i];
    }
  }
};

}  // namespace cycles::detail::CYCLES_BACKEND
