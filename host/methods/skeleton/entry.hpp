// The nimber of one entry of a skeleton's table. The host and the GPU both compile this.
//
// An entry has a state on each axis. A move on an axis either stays in the table, or takes an exit:
// it changes a thread's mode, and leaves a sum of entries of other tables. Either way some edges
// may fall off, and they count as a Nim heap.
#pragma once

#include "base/portable.hpp"

namespace cycles::detail::skeleton {

inline constexpr u32 kMaxAxes = 32;
inline constexpr u32 kMaxPieces = 15;

/// The value of an entry with a sink or a source, or after a death move where those are barred.
/// An XOR with a nimber leaves this bit set.
inline constexpr u32 kIllegal = 1 << 15;

/// What a move, or the cutting of a thread, leaves: a state at each end, and a heap. A thread that
/// is not cut has only the first.
struct Image {
  Array<u32, 2> states;
  u32 heap;
};

/// What a state shows at its ends and to its cells.
enum Contact : u8 {
  kNoSource = 1,  ///< An edge at the first end is unmarked or points to the joint.
  kNoSink = 2,
  kEitherWay = kNoSource | kNoSink,
  kSecondEnd = 4,  ///< The second end has the two bits above, times this factor.
  kOneUnmarked = 16,
  kTwoUnmarked = 32,
};

struct Axis {
  u32 size;
  u64 stride;
  u64 stays;     ///< The place in `starts` of the axis's moves that stay in the table.
  u64 contacts;  ///< The place of the axis's states in `contacts`.
  u64 heights;   ///< The place of the axis's states in `heights`.
  Array<u32, 2> joints;
  u32 rounds;  ///< A bit for each round that runs through the axis.
};

/// Where the states of one axis go in the pieces that an exit leaves.
struct Projection {
  u64 images;
  Array<u32, 2> pieces;
  Array<u64, 2> strides;
};

/// A sum of entries. The piece after the last stands for none: its one entry is 0.
struct Sum {
  u32 pieces;
  bool holds_heap;  ///< The first piece does.
  Array<u64, kMaxPieces + 1> places;
};

struct Exit {
  u32 axis;
  u64 moves;        ///< A place in `starts`.
  u64 projections;  ///< The place of the exit's projections, one for each axis.
  Sum sum;          ///< The sum holds the first entry of each piece's table.
};

/// The heap, if there is one, varies fastest, and then the first axis.
struct Layout {
  u64 first;  ///< The place of the table's first entry among the values of all tables.
  u64 size;
  u32 heaps;
  bool holds_heap;
  u32 rounds;
  u64 joints;  ///< Each joint of the table has two bits set here.
  u64 first_axis;
  u32 axes;
  u64 first_exit;
  u32 exits;
};

struct TablesView {
  Span<const Image> images;
  Span<const u64> starts;  ///< Where each state's moves start in `images`, and where they all end.
  Span<const u8> contacts;
  Span<const Axis> axes;
  Span<const Projection> projections;
  Span<const Exit> exits;
  Span<const Layout> layouts;
};

using Coordinates = Array<u32, kMaxAxes>;

/// Sets the coordinates of a row, which is all the entries that differ only on the first axis.
CYCLES_INLINE void find_row(const TablesView& tables, const Layout& layout, u32 row,
                            Coordinates& at) {
  for (u32 i = 1; i < layout.axes; ++i) {
    const u32 size = tables.axes[layout.first_axis + i].size;
    at[i] = row % size;
    row /= size;
  }
}

/// The places of a sum's entries and its heap, as they are gathered axis by axis.
struct Terms {
  CYCLES_INLINE Terms(const Sum& sum, u32 first_heap) : heap(first_heap) {
    for (u32 i = 0; i <= sum.pieces; ++i) places[i] = sum.places[i];
  }

  CYCLES_INLINE void add(const Projection& projection, const Image& image) {
    for (u32 end = 0; end < 2; ++end)
      places[projection.pieces[end]] += image.states[end] * projection.strides[end];
    heap ^= image.heap;
  }
  CYCLES_INLINE void take_back(const Projection& projection, const Image& image) {
    for (u32 end = 0; end < 2; ++end)
      places[projection.pieces[end]] -= image.states[end] * projection.strides[end];
    heap ^= image.heap;
  }

  /// Adds the axes from `first` on, but for the one that moves.
  CYCLES_INLINE void add(const TablesView& tables, const Exit& exit, const Coordinates& at,
                         u32 first, u32 axes) {
    for (u32 i = first; i < axes; ++i) {
      const Projection& projection = tables.projections[exit.projections + i];
      if (i != exit.axis) add(projection, tables.images[projection.images + at[i]]);
    }
  }

  Array<u64, kMaxPieces + 1> places;
  u32 heap;
};

/// Nimbers add by XOR, but two illegal entries must not cancel.
CYCLES_INLINE u32 add_nimbers(u32 a, u32 b) { return (a ^ b) | (a & kIllegal); }

/// What the axes of an entry show to its joints and cells.
struct Contacts {
  u64 safe = 0;
  u32 one_left = 0;  ///< The rounds that have an unmarked edge.
  u32 two_left = 0;  ///< The rounds that have two unmarked edges.

  CYCLES_INLINE void add(const TablesView& tables, const Axis& axis, u32 state) {
    const u64 contact = tables.contacts[axis.contacts + state];
    safe |= (contact & kEitherWay) << 2 * axis.joints[0];
    safe |= (contact / kSecondEnd & kEitherWay) << 2 * axis.joints[1];
    const u32 rounds = (contact & kOneUnmarked) != 0 ? axis.rounds : 0;
    two_left |= (contact & kTwoUnmarked) != 0 ? rounds : rounds & one_left;
    one_left |= rounds;
  }

  /// A table with a cell and no heap is for no-death rules.
  [[nodiscard]] CYCLES_INLINE bool are_illegal(const Layout& layout) const {
    return (layout.joints & ~safe) != 0 || (!layout.holds_heap && two_left != layout.rounds);
  }
  [[nodiscard]] CYCLES_INLINE bool complete_a_cell(const Layout& layout) const {
    return one_left != layout.rounds;
  }
};

/// The moves of one state, from a list that starts at this place in `starts`.
struct Moves {
  CYCLES_INLINE Moves(const TablesView& tables, u64 list, u32 state)
      : first(tables.images.data + tables.starts[list + state]),
        last(tables.images.data + tables.starts[list + state + 1]) {}

  [[nodiscard]] CYCLES_INLINE const Image* begin() const { return first; }
  [[nodiscard]] CYCLES_INLINE const Image* end() const { return last; }

  const Image* first;
  const Image* last;
};

// These two call `seen.add` with the nimber after each move, or with kIllegal or more.

template <class Seen>
CYCLES_INLINE void see_stays(const TablesView& tables, const Axis& axis, u32 state, bool holds_heap,
                             const u16* entry, u32 heap, Seen& seen) {
  const u64 stride = axis.stride;
  const u16* const line = entry - state * stride;
  const Moves moves(tables, axis.stays, state);
  if (holds_heap) {
    for (const Image& move : moves) seen.add(line[move.states[0] * stride + (heap ^ move.heap)]);
  } else {
    for (const Image& move : moves) seen.add(line[move.states[0] * stride] ^ move.heap);
  }
}

template <class Seen>
CYCLES_INLINE void see_exit(const TablesView& tables, const Exit& exit, u32 state,
                            const Terms& terms, const u16* values, Seen& seen) {
  const Moves moves(tables, exit.moves, state);
  const Sum& sum = exit.sum;
  const Projection& moved = tables.projections[exit.projections + exit.axis];
  const u32 a = moved.pieces[0];
  const u32 b = moved.pieces[1];
  u32 heap = terms.heap;
  for (u32 i = sum.holds_heap ? 1 : 0; i < sum.pieces; ++i) {
    if (i != a && i != b) heap = add_nimbers(heap, values[terms.places[i]]);
  }
  if (heap >= kIllegal) return;
  const u64 step_a = moved.strides[0];
  const u64 step_b = moved.strides[1];
  const u16* const piece_a = values + terms.places[a];
  const u16* const piece_b = values + terms.places[b];
  const bool one_piece = a == b || b == sum.pieces;
  if (!sum.holds_heap && one_piece) {
    for (const Image& move : moves)
      seen.add(piece_a[move.states[0] * step_a + move.states[1] * step_b] ^ heap ^ move.heap);
  } else if (!sum.holds_heap) {
    for (const Image& move : moves) {
      seen.add(add_nimbers(piece_a[move.states[0] * step_a], piece_b[move.states[1] * step_b]) ^
               heap ^ move.heap);
    }
  } else if (a == 0 && one_piece) {
    for (const Image& move : moves)
      seen.add(piece_a[move.states[0] * step_a + move.states[1] * step_b + (heap ^ move.heap)]);
  } else {
    // The pieces without a cell join the heap.
    for (const Image& move : moves) {
      const u64 to_b = one_piece ? 0 : move.states[1] * step_b;
      const u64 to_a = move.states[0] * step_a + (one_piece ? move.states[1] * step_b : 0);
      u32 rest = heap ^ move.heap;
      if (a != 0) rest = add_nimbers(rest, piece_a[to_a]);
      if (b != 0 && !one_piece) rest = add_nimbers(rest, piece_b[to_b]);
      if (rest < kIllegal)
        seen.add(values[terms.places[0] + (a == 0 ? to_a : b == 0 ? to_b : 0) + rest]);
    }
  }
}

/// Fills the entries at these coordinates, one for each heap, which start at `place`.
///
/// A `Mex` finds the least number that is no option. Its `of(list)` calls `list(seen)` once or
/// more.
template <class Mex>
CYCLES_INLINE void fill_entries(const TablesView& tables, const Layout& layout,
                                const Coordinates& at, u16* values, u64 place, Mex& mex) {
  const Axis* const axes = &tables.axes[layout.first_axis];
  Contacts contacts;
  for (u32 i = 0; i < layout.axes; ++i) contacts.add(tables, axes[i], at[i]);
  const bool illegal = contacts.are_illegal(layout);
  u16* const entry = values + place;
  for (u32 heap = 0; heap < layout.heaps; ++heap) {
    if (illegal || contacts.complete_a_cell(layout)) {
      entry[heap] = illegal ? kIllegal : 0;
      continue;
    }
    entry[heap] = mex.of([&](auto& seen) {
      for (u32 less = 0; less < heap; ++less) seen.add(entry[less]);
      for (u32 i = 0; i < layout.axes; ++i)
        see_stays(tables, axes[i], at[i], layout.holds_heap, entry, heap, seen);
      for (u32 i = 0; i < layout.exits; ++i) {
        const Exit& exit = tables.exits[layout.first_exit + i];
        Terms terms(exit.sum, heap);
        terms.add(tables, exit, at, 0, layout.axes);
        see_exit(tables, exit, at[exit.axis], terms, values, seen);
      }
    });
  }
}

}  // namespace cycles::detail::skeleton
