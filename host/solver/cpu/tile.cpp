#include "solver/cpu/tile.hpp"

#include <algorithm>
#include <cstring>

#include "solver/chunks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/cpu/tile.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solver/cpu/transpose.hpp"

HWY_BEFORE_NAMESPACE();
namespace cycles::detail::cpu::HWY_NAMESPACE {

/// A state has at most 128 children, two masks for each shared pattern, and 128 planes.
constexpr u64 kMaxSources = 512;

class PlaneSolver {
 public:
  PlaneSolver(const BlockView& block, const Tile& tile, u32 plane)
      : block_(block),
        tile_(tile),
        plane_(plane),
        plane_words_(u64{2} * block.plane_units()),
        squares_(divide_up(plane_words_, kWords)),
        stage_stride_(round_up(plane_words_, 8) + 8),
        stage_(words(tile.scratch)),
        matrix_(stage_ + 8 * stage_stride_) {}

  /// Solves up to kLanes states.
  HWY_INLINE void solve(u64 first, u64 count) {
    for (u64 octet = 0; octet < count; octet += 8) {
      for (u64 i = 0; i < std::min<u64>(8, count - octet); ++i) {
        gather(first + octet + i, stage_ + i * stage_stride_);
      }
      for (u64 square = 0; square < squares_; ++square) {
        exchange_all<1, 8>(stage_ + square * kWords, stage_stride_, row(square * kLanes + octet),
                           kWords);
      }
    }
    for (u64 square = 0; square < squares_; ++square) exchange_square(row(square * kLanes));
    sweep();
    for (u64 square = 0; square < squares_; ++square) exchange_square(row(square * kLanes));
    for (u64 octet = 0; octet < count; octet += 8) {
      for (u64 square = 0; square < squares_; ++square) {
        exchange_all<1, 8>(row(square * kLanes + octet), kWords, stage_ + square * kWords,
                           stage_stride_);
      }
      for (u64 i = 0; i < std::min<u64>(8, count - octet); ++i) {
        stream(stage_ + i * stage_stride_, own_plane(first + octet + i, plane_));
      }
    }
    hwy::FlushStream();
  }

 private:
  static u64* words(Unit* units) { return reinterpret_cast<u64*>(units); }
  static const u64* words(const Unit* units) { return reinterpret_cast<const u64*>(units); }

  [[nodiscard]] u64* row(u64 index) const { return matrix_ + index * kWords; }

  [[nodiscard]] u64* own_plane(u64 state, u32 plane) const {
    return words(tile_.blocks + state * block_.block_units()) + plane * plane_words_;
  }

  [[nodiscard]] const u64* child_plane(Link link) const {
    const Unit* const chunk = tile_.below[link.index() / kChunkStates];
    return words(chunk + link.index() % kChunkStates * block_.block_units()) +
           plane_ * plane_words_;
  }

  /// A level is far larger than the cache, so its blocks are written past it.
  HWY_INLINE void stream(const u64* from, u64* to) const {
    constexpr hn::CappedTag<u64, 2> kUnit;
    for (u64 at = 0; at < plane_words_; at += hn::MaxLanes(kUnit)) {
      hn::Stream(hn::Load(kUnit, from + at), kUnit, to + at);
    }
  }

  /// Writes the rows that nothing but an inner move can keep out of the plane.
  HWY_INLINE void gather(u64 index, u64* out) {
    const TileState& state = tile_.states[index];
    const u64 children = state.links.size();
    u64 count = 0;
    for (const Link link : state.links) planes_[count++] = child_plane(link);
    for_each_bar(block_, state.contact, plane_,
                 [&](const Unit* m) { planes_[count++] = words(m); });
    for (u32 lower = 0; lower < plane_; ++lower) planes_[count++] = own_plane(index, lower);
    if (plane_ < state.seeded) planes_[count++] = own_plane(index, plane_);

    ahead_count_ = 0;
    if (index + 1 < tile_.states.size()) {
      for (const Link link : tile_.states[index + 1].links)
        ahead_[ahead_count_++] = child_plane(link);
    }

    const u64 segment_words = u64{2} * block_.segment_units;
    for (u32 segment = 0; segment < block_.segments; ++segment) {
      for (u64 i = 0; i < children; ++i) {
        sources_[i] = planes_[i] + block_.linked_segment(state.links[i], segment) * segment_words;
      }
      for (u64 i = children; i < count; ++i) sources_[i] = planes_[i] + segment * segment_words;
      // The last vector may run into the next segment, which is written after it.
      u64* const to = out + segment * segment_words;
      u64 at = 0;
      ahead_offset_ = segment * segment_words;
      for (; at + 3 * kWords < segment_words; at += 4 * kWords) nor<4>(count, at, to);
      if (at + kWords < segment_words) nor<2>(count, std::exchange(at, at + 2 * kWords), to);
      if (at < segment_words) nor<1>(count, at, to);
    }
  }

  template <u64 kVectors>
  HWY_INLINE void nor(u64 count, u64 at, u64* to) const {
    Vec any[kVectors];  // NOLINT(modernize-avoid-c-arrays)
    for (Vec& vector : any) vector = hn::Zero(kTag);
    for (u64 i = 0; i < ahead_count_; ++i) {
      for (u64 word = 0; word < kVectors * kWords; word += 8) {
        __builtin_prefetch(ahead_[i] + ahead_offset_ + at + word, 0, 2);
      }
    }
    for (u64 i = 0; i < count; ++i) {
      for (u64 v = 0; v < kVectors; ++v) {
        any[v] = hn::Or(any[v], hn::LoadU(kTag, sources_[i] + at + v * kWords));
      }
    }
    for (u64 v = 0; v < kVectors; ++v) hn::StoreU(hn::Not(any[v]), kTag, to + at + v * kWords);
  }

  HWY_NOINLINE void sweep() const {
    const Options4* options = block_.options.data;
    u64* const matrix = matrix_;
    const auto load = [matrix](Row index)
                          HWY_ATTR { return hn::Load(kTag, matrix + index * kWords); };
    for (const SweepStep step : std::span(block_.steps.data, block_.steps.size)) {
      Vec any = hn::Zero(kTag);
      for (const Options4* const end = options + step.count; options != end; ++options) {
        any = hn::Or(any, hn::Or(hn::Or(load(options->rows[0]), load(options->rows[1])),
                                 hn::Or(load(options->rows[2]), load(options->rows[3]))));
      }
      hn::Store(hn::AndNot(any, load(step.row)), kTag, matrix + step.row * kWords);
    }
  }

  const BlockView& block_;
  const Tile& tile_;
  u32 plane_;
  u64 plane_words_;
  u64 squares_;
  u64 stage_stride_;
  u64* stage_;   ///< The planes of eight states on their way in or out.
  u64* matrix_;  ///< One vector for each row.
  Array<const u64*, kMaxSources> planes_;
  Array<const u64*, kMaxSources> sources_;
  Array<const u64*, kMaxSources> ahead_;  ///< The next state's children, fetched meanwhile.
  u64 ahead_count_ = 0;
  u64 ahead_offset_ = 0;
};

void solve_planes(const BlockView& block, const Tile& tile) {
  for (u64 first = 0; first < tile.states.size(); first += kLanes) {
    for (u32 plane = 0; plane < block.planes; ++plane) {
      PlaneSolver(block, tile, plane).solve(first, std::min(kLanes, tile.states.size() - first));
    }
  }
}

}  // namespace cycles::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cycles::detail::cpu {

HWY_EXPORT(solve_planes);

u64 tile_scratch_units(const BlockView& block) {
  const u64 units = round_up(block.plane_units(), 4);
  return 8 * (units + 4) + 512 * units;
}

void solve_tile(const BlockView& block, const Tile& tile) {
  HWY_DYNAMIC_DISPATCH(solve_planes)(block, tile);
}

}  // namespace cycles::detail::cpu
#endif
