// The kernels of the parts method, for any SumGame. Where states differ in their work, a thread
// takes one move or one part and not a whole state, which keeps a warp's threads in step.
#pragma once

#include "device.hpp"
#include "methods/parts/sum_game.hpp"

namespace cycles::detail::CYCLES_BACKEND {

struct CountMoves {
  template <class View, class Key>
  CYCLES_KERNEL void operator()(u64 i, const View& game, Span<Key> states, Span<u64> counts) const {
    u64 count = 0;
    if (i < states.size) game.for_each_move(states[i], [&](const Key&) { ++count; });
    counts[i] = count;
  }
};

struct WriteMoves {
  template <class View, class Key>
  CYCLES_KERNEL void operator()(u64 i, const View& game, Span<Key> states, Span<u64> starts,
                                Span<Key> rests) const {
    u64 at = starts[i];
    game.for_each_move(states[i], [&](const Key& rest) { rests[at++] = rest; });
  }
};

struct CountParts {
  template <class View, class Key>
  CYCLES_KERNEL void operator()(u64 i, const View& game, Span<Key> rests, Span<u64> counts) const {
    u64 count = 0;
    if (i < rests.size) for_each_part(game, rests[i], [&](const Key&) { ++count; });
    counts[i] = count;
  }
};

struct WriteParts {
  template <class View, class Key>
  CYCLES_KERNEL void operator()(u64 i, const View& game, Span<Key> rests, Span<u64> starts,
                                Span<Key> parts) const {
    u64 at = starts[i];
    for_each_part(game, rests[i], [&](const Key& part) { parts[at++] = part; });
  }
};

struct CopyKeys {
  template <class Key>
  CYCLES_KERNEL void operator()(u64 i, Span<Key> from, Span<Key> to) const {
    to[i] = from[i];
  }
};

struct Canonicalize {
  template <class View, class Key>
  CYCLES_KERNEL void operator()(u64 i, const View& game, Span<Key> parts) const {
    parts[i] = game.canonical(parts[i]);
  }
};

/// Where a level's keys lie in a window.
struct Range {
  u64 first;
  u64 count;
};

/// A part's value, or this until it is found.
using Found = u16;
inline constexpr Found kNotFound = 0xffff;

struct LookUp {
  template <class View, class Key>
  CYCLES_KERNEL void operator()(u64 i, const View& game, Span<Key> parts, Span<Range> levels,
                                Span<Key> keys, Span<Nimber> values, bool first,
                                Span<Found> found) const {
    if (first) found[i] = kNotFound;
    const Key part = parts[i];
    const Range level = levels[game.level_of(part)];
    if (level.count == 0 || part < keys[level.first] || keys[level.first + level.count - 1] < part)
      return;
    const u64 at = level.first + search(keys.data + level.first, level.count, part);
    if (keys[at] == part) found[i] = values[at];
  }
};

struct CombineMoves {
  template <class View, class Key>
  CYCLES_KERNEL void operator()(u64 i, const View& game, Span<Key> states, Span<u64> move_starts,
                                Span<u64> part_starts, Span<Found> found,
                                Span<Found> values) const {
    Mex mex;
    bool missing = false;
    for (u64 move = move_starts[i]; move < move_starts[i + 1]; ++move) {
      const u64 end = part_starts[move + 1];
      u32 sum = part_starts[move] == end ? game.end_value(Key{0}) : 0;
      for (u64 part = part_starts[move]; part < end; ++part) {
        missing |= found[part] == kNotFound;
        sum ^= found[part];
      }
      mex.add(static_cast<Nimber>(sum));
    }
    const u32 value =
        move_starts[i] == move_starts[i + 1] ? game.end_value(states[i]) : mex.value();
    values[i] = missing ? kNotFound : static_cast<Found>(value);
  }
};

}  // namespace cycles::detail::CYCLES_BACKEND
