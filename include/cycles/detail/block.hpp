// The value that an outer state carries: one plane for each nimber sought, and in a plane one bit,
// called a row, for each class of inner states. The bit is set where the pair has that nimber.
//
//     block   | plane 0                               | plane 1 ...
//     plane   | segment 0 | segment 1 | ...           |      one segment for each symmetry
//     segment | row 0, row 1, ... | padding to a Unit |      one row for each orbit of classes
//
// Row i of segment h is the image under h of row i of segment 0. So a symmetry only swaps whole
// segments, and a child's block is read with wide, plain loads however it was canonicalized.
//
//     blocked  = this state's lower planes | barred rows | the outer children's plane
//     plane[r] = not (blocked[r] or plane[any inner move from r])
#pragma once

#include "cycles/detail/half.hpp"

namespace cycles::detail {

/// 128 rows: the widest load that a GPU thread makes.
struct alignas(16) Unit {
  u64 low;
  u64 high;

  CYCLES_INLINE Unit& operator|=(const Unit other) {
    low |= other.low;
    high |= other.high;
    return *this;
  }
};

inline constexpr u32 kUnitRows = 128;

/// The most symmetries that the blocks method uses.
inline constexpr u32 kMaxSegments = 64;

using Row = u16;
inline constexpr u32 kMaxRows = 1U << 16;

/// Four inner moves from one row. A short list is padded with repeats.
struct alignas(8) Options4 {
  Array<Row, 4> rows;
};

/// One row of the sweep, which visits every row after all its options.
struct alignas(8) SweepStep {
  u32 first;  ///< Index of its first Options4.
  Row row;
  u16 count;
};

/// Plane-shaped masks of rows. Two for each shared pattern follow these: see Contact.
enum Mask : u8 { kPadding, kPaddingOrThreat, kEveryRow, kMayStick, kFirstShared };

struct BlockView {
  u32 planes;
  u32 segments;
  u32 segment_units;
  bool no_death;  ///< Death moves are illegal.
  bool misere;

  Span<const u8> products;  ///< products[g * segments + h] is h, then g.
  Span<const Unit> masks;
  Span<const SweepStep> steps;
  Span<const Options4> options;
  Span<const u32> waves;  ///< Steps waves[i] up to waves[i + 1] do not depend on each other.

  HalfView<u64> inner;
  Span<const u64> row_states;  ///< For misère play, an inner state of each row.

  [[nodiscard]] CYCLES_INLINE u32 plane_units() const { return segments * segment_units; }
  [[nodiscard]] CYCLES_INLINE u32 block_units() const { return planes * plane_units(); }

  /// The segment of a linked block that stands for this segment of the child's own.
  [[nodiscard]] CYCLES_INLINE u32 linked_segment(Link link, u32 segment) const {
    return products[link.element() * segments + segment];
  }
  [[nodiscard]] CYCLES_INLINE const Unit* mask(u32 index) const {
    return &masks[u64{index} * plane_units()];
  }
};

/// Visits the masks of the rows that cannot be in this plane beside an outer state: those that
/// fill a shared pattern, and those with a threat where it is illegal or has a move to this value.
template <class Visit>
CYCLES_INLINE void for_each_bar(const BlockView& block, const Contact& outer, u32 plane,
                                Visit visit) {
  const bool bar_threats = block.no_death || plane == (block.misere ? 1U : 0U);
  visit(block.mask(!bar_threats ? kPadding : outer.threat ? kEveryRow : kPaddingOrThreat));
  for (u64 full = outer.full; full != 0; full = without_lowest(full)) {
    visit(block.mask(kFirstShared + 2 * lowest_index(full) + (bar_threats ? 1 : 0)));
  }
  for (u64 near = bar_threats ? outer.one_left : 0; near != 0; near = without_lowest(near)) {
    visit(block.mask(kFirstShared + 2 * lowest_index(near)));
  }
}

/// The rows of one Unit in which nobody can move. Misère play bars them from plane 0.
template <class Key>
CYCLES_INLINE Unit stuck_rows(const BlockView& block, const HalfView<Key>& outer, Key state,
                              const Contact& contact, u32 unit) {
  const Unit candidates = block.mask(kMayStick)[unit];
  u128 stuck = 0;
  for (u128 rows = (u128{candidates.high} << 64) | candidates.low; rows != 0;
       rows = without_lowest(rows)) {
    const u64 inner = block.row_states[u64{unit} * kUnitRows + lowest_index(rows)];
    if (!can_move(block.inner, inner, contact.full) &&
        !can_move(outer, state, contact_of(block.inner, inner, false).full)) {
      stuck |= lowest(rows);
    }
  }
  return {static_cast<u64>(stuck), static_cast<u64>(stuck >> 64)};
}

}  // namespace cycles::detail
