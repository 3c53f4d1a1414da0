// The table of the blocks method, as host and device both see it. It has a row for each class of
// the outer half and a column for each class of the inner half, so an entry is a position. There
// is one plane of bits for each value sought, and a bit is set where the position has that value:
//
//     plane[r][c] = allowed(r, c) and no lower plane has [r][c]
//                   and no option r' has plane[r'][c] and no option c' has plane[r][c']
//
// Moves in the outer half are an OR of whole rows. Then a batch of rows is transposed, so that each
// row is one lane of a column, and moves in the inner half are an OR of whole columns.
//
// With symmetry, only one row of each orbit is kept. A row has one segment for each symmetry h,
// and bit i of segment h is the image under h of orbit i's first column. So the row of any other
// class is a kept row with its segments in another order. Transposed, that bit is column
// i * segments + h, which puts every column after its options.
#pragma once

#include "cycles/choices.hpp"
#include "methods/blocks/classes.hpp"

namespace cycles::detail {

/// Segments are padded to whole cache lines of this many bits.
inline constexpr u32 kLineBits = 512;

/// The most symmetries that the blocks method uses.
inline constexpr u32 kMaxSegments = 64;

/// A move in the outer half: a kept row, and the symmetry that takes the option to it.
struct RowLink {
  u32 bits;

  CYCLES_INLINE static RowLink to(u32 row, u32 element) {
    assert(row <= ~u32{0} / kMaxSegments && element < kMaxSegments);
    return {row * kMaxSegments + element};
  }
  [[nodiscard]] CYCLES_INLINE u32 row() const { return bits / kMaxSegments; }
  [[nodiscard]] CYCLES_INLINE u32 element() const { return bits % kMaxSegments; }
};

/// The rows or the columns. Those of one kind are allowed beside the same ones of the other side.
struct AxisView {
  ListsView options;  ///< A row's options are RowLinks, and a column's are columns.
  Span<const u32> kinds;
  Span<const Contact> contacts;  ///< The contact of each kind.
  /// A kind that may be left without a move lists the full patterns after each of its moves.
  Span<const u32> exit_starts;
  Span<const u64> exits;

  /// Whether each move of a kind that may stick would fill a pattern that the other side has full.
  [[nodiscard]] CYCLES_INLINE bool is_stuck(u32 kind, u64 other_full) const {
    for (u32 i = exit_starts[kind]; i < exit_starts[kind + 1]; ++i) {
      if ((exits[i] & other_full) == 0) return false;
    }
    return true;
  }
};

/// Facts about a row. For a batch, each is kept as a mask with one lane for each row. Two for each
/// shared pattern follow these: the row has it full; the row has it full or with one edge left.
enum Trait : u8 { kNoRow, kHasThreat, kMayBeStuck, kFirstPatternTrait };

struct BandView {
  AxisView rows;
  AxisView columns;
  u32 planes;
  u32 segments;
  u32 segment_lines;
  u32 traits;
  Rules rules;
  Span<const u8> products;  ///< products[g * segments + h] is h, then g.
  /// In a band (bands.hpp), this many orbits of earlier bands are numbered after its own.
  u32 imports;
  Span<const u32> exports;  ///< The orbits that the band sends to later bands.

  /// The segment of the linked row that stands for this segment of the option's own.
  [[nodiscard]] CYCLES_INLINE u32 linked_segment(RowLink link, u32 segment) const {
    return products[link.element() * segments + segment];
  }
  [[nodiscard]] CYCLES_INLINE u32 segment_words() const { return segment_lines * (kLineBits / 64); }
  [[nodiscard]] CYCLES_INLINE u64 row_words() const {
    return u64{planes} * segments * segment_words();
  }
  [[nodiscard]] CYCLES_INLINE u64 columns_with_imports() const {
    return columns.kinds.size + u64{imports} * segments;
  }

  /// A halo has a line of lanes for each orbit, plane and segment, in that order. This is the word
  /// at which one starts.
  [[nodiscard]] CYCLES_INLINE u64 in_halo(u64 orbit, u32 plane = 0, u32 segment = 0) const {
    return ((orbit * planes + plane) * segments + segment) * (kLineBits / 64);
  }
  /// The halo of one block of rows.
  [[nodiscard]] CYCLES_INLINE u64 inbox_words() const { return in_halo(imports); }
  [[nodiscard]] CYCLES_INLINE u64 outbox_words() const { return in_halo(exports.size); }
};

/// Consecutive rows of one level, which are solved together.
struct Batch {
  u32 first;
  u32 count;
};

/// Word `word` of a batch's mask for a trait.
CYCLES_INLINE u64 trait_lanes(const BandView& table, Batch batch, u32 trait, u32 word) {
  u64 lanes = 0;
  for (u32 lane = 0; lane < 64; ++lane) {
    bool has = trait == kNoRow;
    if (const u32 row = 64 * word + lane; row < batch.count) {
      const Contact& contact = table.rows.contacts[table.rows.kinds[batch.first + row]];
      if (trait < kFirstPatternTrait) {
        has =
            (trait == kHasThreat && contact.threat) || (trait == kMayBeStuck && contact.may_stick);
      } else {
        const u32 index = trait - kFirstPatternTrait;
        has = ((contact.full | (index % 2 == 1 ? contact.one_left : 0)) >> (index / 2)) % 2 == 1;
      }
    }
    lanes |= u64{has} << lane;
  }
  return lanes;
}

/// Of some rows that may stick, picks those in which nobody can move beside a kind of column.
CYCLES_INLINE u64 stuck_lanes(const BandView& table, u32 first_row, u64 candidates, u32 kind) {
  const Contact& column = table.columns.contacts[kind];
  u64 stuck = 0;
  for (; candidates != 0; candidates = without_lowest(candidates)) {
    const u32 row_kind = table.rows.kinds[first_row + lowest_index(candidates)];
    const Contact& row = table.rows.contacts[row_kind];
    const bool threat = ((row.full & column.one_left) | (row.one_left & column.full)) != 0;
    if (!threat && table.rows.is_stuck(row_kind, column.full) &&
        table.columns.is_stuck(kind, row.full)) {
      stuck |= lowest(candidates);
    }
  }
  return stuck;
}

/// A position with a threat is barred where threats are illegal, and else from the plane of the
/// value that completing the cell leads to.
CYCLES_INLINE bool bars_threats(Rules rules, u32 plane) {
  return rules == Rules::no_death || plane == (rules == Rules::misere ? 1U : 0U);
}

/// The rows that may be in a plane beside a kind of column, as N words of lanes from `first_row`
/// on. Those words of the mask for trait t are at `traits[t * stride]`.
///
/// A position is barred from every plane if it fills a shared pattern. One with no move has misère
/// value 1, so it is barred from plane 0.
template <std::size_t N>
CYCLES_INLINE Array<u64, N> allowed_lanes(const BandView& table, u32 plane, u32 kind, u32 first_row,
                                          const u64* traits, u64 stride) {
  const Contact& column = table.columns.contacts[kind];
  const bool bar_threats = bars_threats(table.rules, plane);
  Array<u64, N> allowed;
  for (std::size_t i = 0; i < N; ++i) allowed[i] = bar_threats && column.threat ? 0 : ~u64{0};
  const auto bar = [&](u32 trait) {
    for (std::size_t i = 0; i < N; ++i) allowed[i] &= ~traits[trait * stride + i];
  };
  bar(kNoRow);
  if (bar_threats) bar(kHasThreat);
  for (u64 full = column.full; full != 0; full = without_lowest(full)) {
    bar(kFirstPatternTrait + 2 * lowest_index(full) + (bar_threats ? 1 : 0));
  }
  for (u64 near = bar_threats ? column.one_left : 0; near != 0; near = without_lowest(near)) {
    bar(kFirstPatternTrait + 2 * lowest_index(near));
  }
  for (u32 i = 0; plane == 0 && column.may_stick && i < N; ++i) {
    const u64 candidates = allowed[i] & traits[kMayBeStuck * stride + i];
    allowed[i] &= ~stuck_lanes(table, first_row + 64 * i, candidates, kind);
  }
  return allowed;
}

}  // namespace cycles::detail
