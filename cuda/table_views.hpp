// The table of classes in device memory. Rows and columns are both kept in strips of one cache
// line, so that all which a kernel reads at one time lies close together and stays in cache.
//
//     rows      | strip 0: columns 0 to 511 of each segment           | strip 1 ...
//               | plane 0                       | plane 1 ...         |
//               | slot 0             | slot 1   |
//               | segment 0 | 1 ...  |                                  a line for each
//
//     columns   | strip 0: lanes 0 to 511 of the batch                | strip 1 ...
//               | column 0 | column 1 | ... | imports                 |   a line for each
#pragma once

#include "bit_square.hpp"
#include "methods/blocks/kernels.hpp"

namespace cycles::detail::CYCLES_BACKEND {

inline constexpr u32 kLineUnits = kLineBits / kUnitBits;
/// In place of a line that is not stored, and is all zeros.
inline constexpr u32 kNoLine = ~u32{0};

struct Strips {
  Span<Unit> units;
  u64 lines;  ///< In each strip.

  /// One Unit of line 0 of a strip. The same Unit of line i is `i * kLineUnits` further on.
  [[nodiscard]] CYCLES_KERNEL Unit* at(u64 strip, u32 unit) const {
    return &units[strip * lines * kLineUnits + unit];
  }
};

/// Which line of a strip holds a segment of a live row.
struct RowPlaces {
  Span<const u32> slots;  ///< The two of Schedule::slots.
  Span<const u32> quiet_slots;
  Span<const u32> plane_starts;

  [[nodiscard]] CYCLES_KERNEL u32 line(const BandView& table, u32 row, u32 plane,
                                       u32 segment) const {
    const u32 slot = bars_threats(table.rules, plane) ? quiet_slots[row] : slots[row];
    return slot == kNoSlot ? kNoLine : plane_starts[plane] + slot * table.segments + segment;
  }
};

/// One plane of a batch that is being solved.
struct BatchView {
  Strips rows;
  Strips columns;
  Span<u32> own;  ///< The line of each lane and segment.
  Span<u32>
      links;  ///< The lines to OR into those: by lane, then option or lower plane, and segment.
  u32 first;
  u32 count;
  u32 plane;

  [[nodiscard]] CYCLES_KERNEL u32 strips() const {
    return static_cast<u32>(divide_up(count, kLineBits));
  }
  /// The links of the lanes before this one, for each segment.
  [[nodiscard]] CYCLES_KERNEL u32 links_before(const BandView& table, u32 lane) const {
    const Span<const u32> starts = table.rows.options.starts;
    return starts[first + lane] - starts[first] + lane * plane;
  }
};

}  // namespace cycles::detail::CYCLES_BACKEND
