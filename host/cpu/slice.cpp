#include "cpu/slice.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/slice.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/transpose.hpp"

HWY_BEFORE_NAMESPACE();
namespace cycles::detail::cpu::HWY_NAMESPACE {

inline constexpr u64 kLineWords = kLineBits / 64;

/// The squares of a slice: `count` side by side in each segment, each of kLanes vectors.
struct Squares {
  Squares(BatchWork& work, const Slice& slice)
      : words(work.squares.data()),
        segments(work.table.segments),
        count(slice.lines * kLineWords / kWords) {}

  /// The vector that holds a column once transposed, and before that part of row `index % kLanes`.
  [[nodiscard]] u64* vector(u64 segment, u64 index) const {
    return words + (segment * count * kLanes + index) * kWords;
  }

  u64* words;
  u64 segments;
  u64 count;
};

/// Writes kVectors vectors of a row's segment: the OR of its options and its own lower planes.
template <u64 kVectors>
HWY_INLINE void gather(const BatchWork& work, const Slice& slice, u32 lane, u32 segment, u64 at,
                       u64* out) {
  const BandView& table = work.table;
  const u64 slot_words = slice.slot_words();
  const u64 segment_words = slice.segment_words();
  const u64* const words = slice.words() + at;
  Vec any[kVectors];  // NOLINT(modernize-avoid-c-arrays): a template argument loses its attributes.
  for (Vec& vector : any) vector = hn::Zero(kTag);
  const auto add = [&](const u64* from) HWY_ATTR {
    for (u64 v = 0; v < kVectors; ++v) any[v] = hn::Or(any[v], hn::Load(kTag, from + v * kWords));
  };

  const RowLink* const end = work.links.data() + work.link_starts[lane + 1];
  for (const RowLink* link = work.links.data() + work.link_starts[lane]; link != end; ++link) {
    const u64* const ahead = words + link[kLinksAhead].row() * slot_words + segment * segment_words;
    for (u64 word = 0; word < kVectors * kWords; word += kLineWords) {
      __builtin_prefetch(ahead + word, 0, 2);
    }
    add(words + link->row() * slot_words + table.linked_segment(*link, segment) * segment_words);
  }
  for (u32 lower = 0; lower < slice.plane; ++lower) {
    const u32 slot = work.slots_in(lower)[lane];
    if (slot != kNoSlot && slice.planes[lower] != nullptr)
      add(slice.planes[lower] + at + slot * slot_words + segment * segment_words);
  }
  for (u64 v = 0; v < kVectors; ++v) {
    hn::Store(any[v], kTag, out + segment * segment_words + at + v * kWords);
  }
}

HWY_NOINLINE void gather_rows(BatchWork& work, const Slice& slice, const Squares& squares) {
  const u64 words = slice.lines * kLineWords;
  const u64 stride = slice.slot_words();
  for (u32 first = 0; first < work.batch.count; first += 8) {
    for (u32 lane = first; lane < std::min(first + 8, work.batch.count); ++lane) {
      u64* const out = &work.octet[(lane - first) * stride];
      for (u32 segment = 0; segment < squares.segments; ++segment) {
        u64 at = 0;
        for (; at + 8 * kWords <= words; at += 8 * kWords)
          gather<8>(work, slice, lane, segment, at, out);
        for (; at + 4 * kWords <= words; at += 4 * kWords)
          gather<4>(work, slice, lane, segment, at, out);
        for (; at + 2 * kWords <= words; at += 2 * kWords)
          gather<2>(work, slice, lane, segment, at, out);
        if (at < words) gather<1>(work, slice, lane, segment, at, out);
      }
    }
    for (u64 segment = 0; segment < squares.segments; ++segment) {
      for (u64 square = 0; square < squares.count; ++square) {
        exchange_all<1, 8>(&work.octet[segment * slice.segment_words() + square * kWords], stride,
                           squares.vector(segment, square * kLanes + first), kWords);
      }
    }
  }
}

/// Plays the inner moves for the columns of one square in each segment.
HWY_NOINLINE void sweep_columns(BatchWork& work, const Squares& squares, u64 square,
                                u64 first_orbit) {
  const AxisView axis = work.table.columns;
  // The columns of a large table outgrow the caches, so those of later options are fetched early.
  constexpr u64 kOptionsAhead = 96;
  const u32* const end = axis.options.items.data + axis.options.items.size;
  u64* const columns = work.columns.data();
  const u64* const allowed = work.allowed.data();
  const auto load = [columns](u64 column)
                        HWY_ATTR { return hn::Load(kTag, columns + column * kWords); };
  u64 column = first_orbit * squares.segments;
  for (u64 index = square * kLanes; index < (square + 1) * kLanes; ++index) {
    for (u64 segment = 0; segment < squares.segments; ++segment, ++column) {
      u64* const in_square = squares.vector(segment, index);
      if (column >= axis.kinds.size) {
        hn::Store(hn::Zero(kTag), kTag, in_square);
        continue;
      }
      Vec any = hn::Load(kTag, in_square);
      const Span<const u32> options = axis.options[column];
      const u64 ahead =
          static_cast<u64>(end - options.data) >= options.size + kOptionsAhead ? kOptionsAhead : 0;
      for (u64 i = 0; i < options.size; ++i) {
        __builtin_prefetch(columns + u64{options.data[i + ahead]} * kWords);
        any = hn::Or(any, load(options[i]));
      }
      const Vec found = hn::AndNot(any, hn::Load(kTag, allowed + axis.kinds[column] * kWords));
      hn::Store(found, kTag, columns + column * kWords);
      hn::Store(found, kTag, in_square);
    }
  }
}

u32 lanes_here() { return kLanes; }

void begin_plane_here(BatchWork& work, u32 plane) {
  for (u32 kind = 0; kind < work.table.columns.contacts.size; ++kind) {
    const auto lanes = allowed_lanes<kWords>(work.table, plane, kind, work.batch.first,
                                             work.traits.data(), kWords);
    std::copy_n(&lanes[0], kWords, &work.allowed[kind * kWords]);
  }
}

void take_halo_here(BatchWork& work, u32 plane, const u64* inbox) {
  const BandView& table = work.table;
  u64* to = work.columns.data() + table.columns.kinds.size * kWords;
  for (u32 orbit = 0; orbit < table.imports; ++orbit) {
    for (u32 segment = 0; segment < table.segments; ++segment, to += kWords)
      hn::Store(hn::Load(kTag, inbox + table.in_halo(orbit, plane, segment)), kTag, to);
  }
}

void post_halo_here(const BatchWork& work, u32 plane, u64* outbox) {
  const BandView& table = work.table;
  for (u64 i = 0; i < table.exports.size; ++i) {
    const u64* from = &work.columns[u64{table.exports[i]} * table.segments * kWords];
    for (u32 segment = 0; segment < table.segments; ++segment, from += kWords)
      hn::Store(hn::Load(kTag, from), kTag, outbox + table.in_halo(i, plane, segment));
  }
}

void solve_slice_here(BatchWork& work, const Slice& slice) {
  if (slice.words() == nullptr || work.batch.count == 0) {
    const u64 first = u64{slice.first_line} * kLineBits * slice.segments;
    const u64 end = std::min(first + slice.slot_words() * 64, work.table.columns.kinds.size);
    // Later columns, and the halo, are all that read these.
    if (work.batch.count > 0 || work.table.exports.size > 0)
      std::fill_n(&work.columns[first * kWords], (end - first) * kWords, 0);
    return;
  }
  const Squares squares(work, slice);
  gather_rows(work, slice, squares);
  for (u64 square = 0; square < squares.count; ++square) {
    const auto transpose = [&]() HWY_ATTR {
      for (u64 h = 0; h < squares.segments; ++h)
        exchange_square(squares.vector(h, square * kLanes));
    };
    transpose();
    sweep_columns(work, squares, square, u64{slice.first_line} * kLineBits + square * kLanes);
    transpose();
  }
}

void store_slice_here(BatchWork& work, const Slice& slice) {
  if (slice.words() == nullptr) return;
  const Squares squares(work, slice);
  const u64 stride = slice.slot_words();
  const u32* const slots = work.slots_in(slice.plane);
  for (u32 first = 0; first < work.batch.count; first += 8) {
    for (u64 segment = 0; segment < squares.segments; ++segment) {
      const u64 at = segment * slice.segment_words();
      for (u64 square = 0; square < squares.count; ++square) {
        exchange_all<1, 8>(squares.vector(segment, square * kLanes + first), kWords,
                           &work.octet[at + square * kWords], stride);
      }
      for (u32 lane = first; lane < std::min(first + 8, work.batch.count); ++lane) {
        if (slots[lane] == kNoSlot) continue;
        const u64* const from = &work.octet[(lane - first) * stride + at];
        u64* const to = slice.words() + slots[lane] * stride + at;
        // The table is far larger than the cache, so rows are written past it.
        for (u64 word = 0; word < squares.count * kWords; word += kWords) {
          hn::Stream(hn::Load(kTag, from + word), kTag, to + word);
        }
      }
    }
  }
  hwy::FlushStream();
}

}  // namespace cycles::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cycles::detail::cpu {

HWY_EXPORT(lanes_here);
HWY_EXPORT(begin_plane_here);
HWY_EXPORT(take_halo_here);
HWY_EXPORT(post_halo_here);
HWY_EXPORT(solve_slice_here);
HWY_EXPORT(store_slice_here);

u32 batch_rows() { return HWY_DYNAMIC_DISPATCH(lanes_here)(); }

BatchWork::BatchWork(const BandView& view, const Schedule& order, u32 lines, MemoryBudget& memory)
    : table(view), schedule(order) {
  const u64 slot_words = u64{lines} * view.segments * (kLineBits / 64);
  const u64 vector_words = batch_rows() / 64;
  traits = HostArray<u64>(memory, table.traits * vector_words);
  allowed = HostArray<u64>(memory, table.columns.contacts.size * vector_words);
  octet = HostArray<u64>(memory, 8 * slot_words);
  squares = HostArray<u64>(memory, batch_rows() * slot_words);
  columns = HostArray<u64>(memory, table.columns_with_imports() * vector_words);
}

void begin_batch(BatchWork& work, Batch batch) {
  const u32 words = batch_rows() / 64;
  for (u32 i = 0; i < work.traits.size(); ++i) {
    work.traits[i] = trait_lanes(work.table, batch, i / words, i % words);
  }
}

void begin_plane(BatchWork& work, const ScheduledBatch& batch, u32 plane, const u64* inbox) {
  work.batch = batch.rows_in(work.table.rules, plane);
  const HostArray<u32>& slot_of = work.schedule.slots_in(work.table.rules, plane).of_row;
  work.links.clear();
  work.link_starts.assign(1, 0);
  for (u32 row = work.batch.first; row < work.batch.first + work.batch.count; ++row) {
    const Span<const u32> options = work.table.rows.options[row];
    for (u64 i = 0; slot_of[row] != kNoSlot && i < options.size; ++i) {
      const RowLink link{options[i]};
      if (const u32 slot = slot_of[link.row()]; slot != kNoSlot)
        work.links.push_back(RowLink::to(slot, link.element()));
    }
    work.link_starts.push_back(static_cast<u32>(work.links.size()));
  }
  work.links.resize(work.links.size() + kLinksAhead);
  HWY_DYNAMIC_DISPATCH(begin_plane_here)(work, plane);
  HWY_DYNAMIC_DISPATCH(take_halo_here)(work, plane, inbox);
}

void end_plane(const BatchWork& work, u32 plane, u64* outbox) {
  HWY_DYNAMIC_DISPATCH(post_halo_here)(work, plane, outbox);
}

void solve_slice(BatchWork& work, const Slice& slice) {
  HWY_DYNAMIC_DISPATCH(solve_slice_here)(work, slice);
}

void store_slice(BatchWork& work, const Slice& slice) {
  HWY_DYNAMIC_DISPATCH(store_slice_here)(work, slice);
}

}  // namespace cycles::detail::cpu
#endif
