// A thread is a path whose inner vertices have degree 2 and are not free. Its edges are numbered in
// a row and directed alike, so the sinks and sources of all threads are tested at once by shifts.
//
// A gap is a run of unmarked edges on a thread. Nothing outside the thread can see the order of the
// gaps that lie between two marks, only whether the marks at the ends of each agree. So they are
// sorted, and moved up against the first mark:
//
//     . > . . . > > > . > . .      becomes      . > . > . . . > > > . .
#pragma once

#include "base/keys.hpp"

namespace cycles::detail {

template <class Key>
struct Joints {
  Key after;  ///< Both darts of each edge that the next one follows on a thread.

  /// The darts that make a sink or a source with one of these at a joint.
  [[nodiscard]] CYCLES_INLINE Key facing(const Key& darts) const {
    return reversed<Key>(((darts >> 2) & after) | ((darts & after) << 2));
  }
};

/// Finds the whole gaps that hold given edges.
template <class Key>
class Gaps {
 public:
  CYCLES_INLINE Gaps(const Joints<Key>& joints, const Key& open)
      : up_(open & (open >> 2) & joints.after), down_(mirrored<Key>(up_ << 2)) {}

  [[nodiscard]] CYCLES_INLINE Key holding(const Key& edges) const {
    return mirrored(upward(mirrored(upward(edges, up_)), down_));
  }

 private:
  /// A carry runs from each edge to the end of its gap.
  CYCLES_INLINE static Key upward(const Key& edges, const Key& links) {
    const Key carries = ((edges & links) + links) ^ links ^ (edges & links);
    return both_ways<Key>(edges | carries);
  }

  Key up_;    ///< Unmarked edges that an unmarked edge follows.
  Key down_;  ///< The same for the mirrored key.
};

/// Sorts the inner gaps of one thread, given as the lowest edges of a key in normal form.
template <class Key>
CYCLES_FUNCTION Key sort_gaps(const Key& thread, u32 edges) {
  const Key all = all_darts<Key>(edges);
  const Key open = unmarked(thread);
  if (open == all) return thread;
  const u32 first = lowest_index<Key>(all & ~open);
  const u32 last = highest_index<Key>(all & ~open) - 1;
  const Key between = all_darts<Key>(last / 2) & ~all_darts<Key>(first / 2 + 1);
  const auto mark_at = [&](u32 bit) { return word_of<Key>(thread >> bit, 0) & 3; };

  Array<u16, kKeyBits<Key> / 4> gaps;  // Twice the length, and 1 more if its ends disagree.
  u32 count = 0;
  for (Key rest = open & between; rest != 0;) {
    const u32 start = lowest_index(rest);
    const Key carried = rest + lowest(rest);
    const u32 end = lowest_index(carried);
    const auto gap = static_cast<u16>(end - start + (mark_at(start - 2) != mark_at(end) ? 1 : 0));
    u32 at = count++;
    for (; at > 0 && gaps[at - 1] > gap; --at) gaps[at] = gaps[at - 1];
    gaps[at] = gap;
    rest &= carried;
  }
  if (count == 0) return thread;

  // A cell through the thread must stay as dead or alive as it was, and so must the patterns at
  // its ends: a mark that no rule cares about is not given a direction.
  Key sorted = thread & ~between;
  u64 mark = mark_at(first);
  const Key one_way = (forward_darts<Key>() << (mark == 2 ? 1 : 0)) & all;
  if (is_subset(one_way, thread)) sorted |= one_way;
  u32 at = first;
  if (mark == 0) {
    // The last gap may end on the last mark, and must then agree with it.
    mark = mark_at(last) == 2 ? 2 : 1;
    for (u32 i = 0; i < count; ++i) mark ^= gaps[i] % 2 == 1 ? 3 : 0;
    at += 2;
    sorted |= Key{mark} << at;
  }
  for (u32 i = 0; i < count; ++i) {
    const u32 length = gaps[i] / 2U;
    mark ^= gaps[i] % 2 == 1 ? 3 : 0;
    sorted |= (all_darts<Key>(length) | (Key{mark} << (2 * length))) << (at + 2);
    at += 2 * length + 2;
  }
  return sorted;
}

struct Thread {
  static constexpr u32 kNoTable = ~u32{0};

  u32 first_bit;
  u32 edges;
  u32 table;  ///< For a short thread, where the bits that sort_gaps() changes are listed.
};

template <class Key>
struct ThreadsView {
  Span<const Thread> threads;  ///< Those whose gaps are sorted.
  Span<const u32> tables;

  template <std::size_t N>
  CYCLES_INLINE void sort(Array<Key, N>& states) const {
    for (u32 t = 0; t < threads.size; ++t) {
      const Thread thread = threads[t];
      const Key all = all_darts<Key>(thread.edges);
      if (thread.table != Thread::kNoTable) {
        const u32* const changes = &tables[thread.table];
        for (std::size_t i = 0; i < N; ++i) {
          states[i] ^= Key{changes[word_of<Key>((states[i] >> thread.first_bit) & all, 0)]}
                       << thread.first_bit;
        }
        continue;
      }
      for (std::size_t i = 0; i < N; ++i) {
        const Key given = (states[i] >> thread.first_bit) & all;
        const Key sorted = thread.edges <= 32 ? Key{sort_gaps(word_of(given, 0), thread.edges)}
                                              : sort_gaps(given, thread.edges);
        states[i] ^= (given ^ sorted) << thread.first_bit;
      }
    }
  }
};

}  // namespace cycles::detail
