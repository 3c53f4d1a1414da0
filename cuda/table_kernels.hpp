// The kernels of the table of classes. Rows and columns are both filled by a gather and an OR, in
// which four threads share a line, and a transposition goes between the two. Each goes through one
// strip after another, since options are shared by lines that lie far apart.
#pragma once

#include "table_views.hpp"

namespace cycles::detail::CYCLES_BACKEND {

/// The OR of one Unit of some lines, whose numbers are `stride` apart in a list. Several loads are
/// issued before any is used, so that their waits overlap.
CYCLES_KERNEL Unit gather_or(const Unit* strip, const u32* lines, u32 count, u32 stride) {
  constexpr u32 kLoads = 6;
  Unit any{0, 0};
  CYCLES_UNROLL(1)
  for (u32 first = 0; first < count; first += kLoads) {
    Array<u32, kLoads> line;
    Array<Unit, kLoads> loaded;
    CYCLES_UNROLL(kLoads)
    for (u32 i = 0; i < kLoads; ++i) {
      const u32 at = (first + i) * stride;  // Quicker in 32 bits.
      line[i] = first + i < count ? lines[at] : kNoLine;
    }
    CYCLES_UNROLL(kLoads)
    for (u32 i = 0; i < kLoads; ++i)
      loaded[i] = line[i] != kNoLine ? strip[u64{line[i]} * kLineUnits] : Unit{0, 0};
    CYCLES_UNROLL(kLoads)
    for (u32 i = 0; i < kLoads; ++i) any |= loaded[i];
  }
  return any;
}

/// Looks up the lines of a batch once, for all the strips.
struct FindLinks {
  CYCLES_KERNEL void operator()(u64 i, const BandView& table, const BatchView& batch,
                                const RowPlaces& places) const {
    const u32 lane = static_cast<u32>(i) / table.segments;
    const u32 segment = static_cast<u32>(i) % table.segments;
    const u32 row = batch.first + lane;
    batch.own[i] = places.line(table, row, batch.plane, segment);
    u64 at = u64{batch.links_before(table, lane)} * table.segments + segment;
    const Span<const u32> options = table.rows.options[row];
    for (u64 j = 0; j < options.size; ++j, at += table.segments) {
      const RowLink link{options[j]};
      batch.links[at] =
          places.line(table, link.row(), batch.plane, table.linked_segment(link, segment));
    }
    for (u32 lower = 0; lower < batch.plane; ++lower, at += table.segments)
      batch.links[at] = places.line(table, row, lower, segment);
  }
};

/// The lines of a strip that one team gathers.
inline constexpr u32 kTeamLines = 128;

/// Sets each row of the batch to the OR of its options and its lower planes. `team.y` is the strip.
struct GatherRows {
  static constexpr u64 kScratchWords = 0;

  CYCLES_KERNEL void operator()(const system::Team& team, const BandView& table,
                                const BatchView& batch) const {
    team.for_each<kTeamLines * kLineUnits>([&](u32 i) {
      const u32 line = team.x * kTeamLines + i / kLineUnits;
      if (line >= batch.count * table.segments || batch.own[line] == kNoLine) return;
      const u32 lane = line / table.segments;
      const u32 start = batch.links_before(table, lane);
      const u32* const links = batch.links.data + (start * table.segments + line % table.segments);
      Unit* const strip = batch.rows.at(team.y, i % kLineUnits);
      strip[u64{batch.own[line]} * kLineUnits] =
          gather_or(strip, links, batch.links_before(table, lane + 1) - start, table.segments);
    });
  }
};

struct FindTraits {
  CYCLES_KERNEL void operator()(u64 i, const BandView& table, const BatchView& batch,
                                Span<u64> traits) const {
    const u32 words = 2 * kLineUnits * batch.strips();
    traits[i] = trait_lanes(table, {batch.first, batch.count}, static_cast<u32>(i) / words,
                            static_cast<u32>(i) % words);
  }
};

/// Writes a line for each strip and kind of column.
struct FindAllowed {
  CYCLES_KERNEL void operator()(u64 i, const BandView& table, const BatchView& batch,
                                Span<u64> traits, const Strips& allowed) const {
    const u64 line = i / kLineUnits;
    const auto unit = static_cast<u32>(line / allowed.lines * kLineUnits + i % kLineUnits);
    const auto lanes = allowed_lanes<2>(table, batch.plane, static_cast<u32>(line % allowed.lines),
                                        batch.first + unit * kUnitBits, &traits[u64{2} * unit],
                                        u64{2} * kLineUnits * batch.strips());
    allowed.units[i] = {lanes[0], lanes[1]};
  }
};

/// Finishes the columns of one level, from `first` up to `end`. `team.y` is the strip.
struct SolveColumns {
  static constexpr u64 kScratchWords = 0;

  CYCLES_KERNEL void operator()(const system::Team& team, const BandView& table,
                                const BatchView& batch, u32 first, u32 end,
                                const Strips& allowed) const {
    team.for_each<kTeamLines * kLineUnits>([&](u32 i) {
      const u32 column = first + team.x * kTeamLines + i / kLineUnits;
      if (column >= end) return;
      Unit* const strip = batch.columns.at(team.y, i % kLineUnits);
      const Span<const u32> options = table.columns.options[column];
      Unit found =
          allowed.at(team.y, i % kLineUnits)[u64{table.columns.kinds[column]} * kLineUnits];
      Unit& own = strip[u64{column} * kLineUnits];
      if ((found.low | found.high) != 0) {
        Unit any = own;
        any |= gather_or(strip, options.data, static_cast<u32>(options.size), 1);
        found = {found.low & ~any.low, found.high & ~any.high};
      }
      own = found;
    });
  }
};

/// Copies a batch's rows to its columns, or back. A team takes a tile of 512 rows by 512 columns,
/// so that it reads and writes whole lines, and one thread turns each square of 32 by 32.
template <bool kToColumns>
struct Transpose {
  static constexpr u32 kSquares = kLineBits / kSquareBits;
  static constexpr u32 kThreads = kSquares * kSquares;
  /// Spare words after each square and each row of squares spread a warp over the banks.
  static constexpr u32 kSquarePitch = kSquareBits + 1;
  static constexpr u32 kRowPitch = kSquares * kSquarePitch + 2;
  static constexpr u64 kScratchWords = u64{kSquares} * kRowPitch;
  static constexpr u32 kLinesAtOnce = kThreads / kLineUnits;
  static constexpr u32 kUnitsEach = kLineBits / kLinesAtOnce;

  /// `team.x` counts the segments of each strip of columns, and `team.y` the strips of rows.
  CYCLES_KERNEL void operator()(const system::Team& team, const BandView& table,
                                const BatchView& batch) const {
    const u32 lanes = team.x / table.segments;
    const u32 segment = team.x % table.segments;
    // A Unit of one of the tile's 512 lines, or null where there is no such row or column.
    const auto unit_at = [&](bool of_row, u32 i, u32 unit) -> Unit* {
      if (of_row) {
        const u32 lane = lanes * kLineBits + i;
        const u32 line = lane < batch.count ? batch.own[lane * table.segments + segment] : kNoLine;
        return line == kNoLine ? nullptr : batch.rows.at(team.y, unit) + u64{line} * kLineUnits;
      }
      const u64 column = (u64{team.y} * kLineBits + i) * table.segments + segment;
      if (column >= table.columns.kinds.size) return nullptr;
      return batch.columns.at(lanes, unit) + column * kLineUnits;
    };

    // All of a thread's loads are issued before any is used.
    team.for_each<kThreads>([&](u32 i) {
      Array<Unit, kUnitsEach> loaded;
      CYCLES_UNROLL(kUnitsEach)
      for (u32 j = 0; j < kUnitsEach; ++j) {
        const Unit* const from =
            unit_at(kToColumns, j * kLinesAtOnce + i / kLineUnits, i % kLineUnits);
        loaded[j] = from != nullptr ? *from : Unit{0, 0};
      }
      CYCLES_UNROLL(kUnitsEach)
      for (u32 j = 0; j < kUnitsEach; ++j) {
        const u32 at = j * kLinesAtOnce + i / kLineUnits;
        scatter(loaded[j], square(team, at / kSquareBits, i % kLineUnits * 4) + at % kSquareBits,
                kSquarePitch);
      }
    });
    system::Team::sync();
    team.for_each<kThreads>(
        [&](u32 i) { transpose_square(square(team, i / kSquares, i % kSquares)); });
    system::Team::sync();
    team.for_each<kThreads>([&](u32 i) {
      Array<Unit*, kUnitsEach> to;
      CYCLES_UNROLL(kUnitsEach)
      for (u32 j = 0; j < kUnitsEach; ++j)
        to[j] = unit_at(!kToColumns, j * kLinesAtOnce + i / kLineUnits, i % kLineUnits);
      CYCLES_UNROLL(kUnitsEach)
      for (u32 j = 0; j < kUnitsEach; ++j) {
        const u32 at = j * kLinesAtOnce + i / kLineUnits;
        if (to[j] != nullptr)
          *to[j] = collect(square(team, i % kLineUnits * 4, at / kSquareBits) + at % kSquareBits,
                           kRowPitch);
      }
    });
  }

 private:
  CYCLES_KERNEL static u32* square(const system::Team& team, u32 row, u32 column) {
    return team.scratch + (row * kRowPitch + column * kSquarePitch);
  }
};

/// Copies rows between their slots and a buffer in which they lie as RowShape says.
struct CopyRows {
  CYCLES_KERNEL void operator()(u64 i, const BandView& table, const RowPlaces& places,
                                const Strips& rows, Span<u32> chosen, bool to_buffer,
                                Span<Unit> buffer) const {
    const u64 segment = i / kLineUnits / table.segment_lines;
    const u32 row = chosen[segment / table.segments / table.planes];
    const auto plane = static_cast<u32>(segment / table.segments % table.planes);
    const u32 line = row == kDeadRow ? kNoLine
                                     : places.line(table, row, plane,
                                                   static_cast<u32>(segment % table.segments));
    if (line == kNoLine) {
      if (to_buffer) buffer[i] = {0, 0};
      return;
    }
    Unit& in_slot =
        rows.at(i / kLineUnits % table.segment_lines, i % kLineUnits)[u64{line} * kLineUnits];
    (to_buffer ? buffer[i] : in_slot) = to_buffer ? in_slot : buffer[i];
  }
};

}  // namespace cycles::detail::CYCLES_BACKEND
