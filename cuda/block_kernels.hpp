// The backward step of the blocks method on a device, in two parts. Gather is bound by memory
// bandwidth: neighbouring threads read neighbouring 16-byte Units of the same child, and it needs
// no shared memory, so many warps wait on loads at once. SolveTile then plays the inner moves.
#pragma once

#include "bit_square.hpp"
#include "device.hpp"

namespace cycles::detail::CYCLES_BACKEND {

/// For a child that lies in another slice of its level.
inline constexpr u64 kElsewhere = ~u64{0};

struct FindContacts {
  template <class Key>
  CYCLES_KERNEL void operator()(u64 i, const HalfView<Key>& half, Span<Key> states, bool misere,
                                Span<Contact> contacts) const {
    contacts[i] = contact_of(half, states[i], misere);
  }
};

/// Links each child that lies in this slice, and notes that it was found.
struct Locate {
  template <class Key>
  CYCLES_KERNEL void operator()(u64 i, Span<Key> children, Span<u8> elements, Span<Key> slice,
                                bool first_slice, Span<Link> links, Span<u8> found) const {
    const Key wanted = children[i];
    u64 at = 0;
    for (u64 span = slice.size; span > 1; span -= span / 2) {
      at = slice[at + span / 2] <= wanted ? at + span / 2 : at;
    }
    const bool here = slice.size > 0 && slice[at] == wanted;
    links[i] = here ? Link::to(at, elements[i]) : Link{kElsewhere};
    if (here || first_slice) found[i] = here ? 1 : 0;
  }
};

struct FlagMissing {
  CYCLES_KERNEL void operator()(u64 i, Span<u8> found, Span<u8> flag) const {
    if (found[i] == 0) flag[0] = 1;
  }
};

/// One thread for each Unit of each block: ORs in the children of one slice.
struct Gather {
  CYCLES_KERNEL void operator()(u64 i, const BlockView& block, Span<Contact> contacts,
                                Span<u64> starts, Span<Link> links, Span<Unit> slice,
                                bool first_slice, Span<Unit> blocks) const {
    const u64 state = i / block.block_units();
    const auto in_block = static_cast<u32>(i - state * block.block_units());
    const u32 plane = in_block / block.plane_units();
    const u32 in_plane = in_block - plane * block.plane_units();
    const u32 segment = in_plane / block.segment_units;
    const u32 offset = in_block - segment * block.segment_units;

    Unit blocked{0, 0};
    if (first_slice) {
      for_each_bar(block, contacts[state], plane,
                   [&](const Unit* mask) { blocked |= mask[in_plane]; });
    } else {
      blocked = blocks[i];
    }
    const u64 end = starts[state + 1];
    for (u64 first = starts[state]; first < end; first += 4) {
      // Four loads are issued before any is used. A short group repeats its last link.
      Array<Unit, 4> loaded;
      CYCLES_UNROLL(4)
      for (u64 j = 0; j < 4; ++j) {
        const Link link = links[first + j < end ? first + j : end - 1];
        loaded[j] = Unit{0, 0};
        if (link.bits == kElsewhere) continue;
        loaded[j] = slice[link.index() * block.block_units() + offset +
                          u64{block.linked_segment(link, segment)} * block.segment_units];
      }
      CYCLES_UNROLL(4)
      for (u64 j = 0; j < 4; ++j) blocked |= loaded[j];
    }
    blocks[i] = blocked;
  }
};

/// One thread for each Unit of each plane 0.
struct BarStuckRows {
  template <class Key>
  CYCLES_KERNEL void operator()(u64 i, const BlockView& block, const HalfView<Key>& half,
                                Span<Key> states, Span<Contact> contacts, Span<Unit> blocks) const {
    const u64 state = i / block.plane_units();
    const auto unit = static_cast<u32>(i % block.plane_units());
    if (!contacts[state].may_stick) return;
    blocks[state * block.block_units() + unit] |=
        stuck_rows(block, half, states[state], contacts[state], unit);
  }
};

/// One team for 32 states. It turns their gathered blocks into their values, in place.
///
/// Scratch holds squares of 32 words: first a word for each state, and once transposed a word for
/// each row. A spare word after each square keeps the threads of a warp on different banks.
struct SolveTile {
  static constexpr u32 kStates = kSquareBits;
  static constexpr u32 kPitch = kStates + 1;

  static u64 scratch_words(const BlockView& block) { return u64{4} * block.plane_units() * kPitch; }

  CYCLES_KERNEL void operator()(const system::Team& team, const BlockView& block,
                                Span<Unit> blocks) const {
    for (u32 plane = 0; plane < block.planes; ++plane) {
      for_each_unit(team, block, blocks, [&](Unit* planes, u32* words) {
        Unit blocked = planes[u64{plane} * block.plane_units()];
        for (u32 lower = 0; lower < plane; ++lower)
          blocked |= planes[u64{lower} * block.plane_units()];
        scatter({~blocked.low, ~blocked.high}, words, kPitch);
      });
      transpose(team, block);
      sweep(team, block);
      transpose(team, block);
      for_each_unit(team, block, blocks, [&](Unit* planes, const u32* words) {
        planes[u64{plane} * block.plane_units()] = collect(words, kPitch);
      });
    }
  }

 private:
  /// A warp takes 8 Units of 4 states: whole 128-byte lines, and 32 different banks.
  template <class Visit>
  CYCLES_KERNEL static void for_each_unit(const system::Team& team, const BlockView& block,
                                          Span<Unit> blocks, Visit visit) {
    team.for_each(static_cast<u32>(round_up(block.plane_units(), 8)) * kStates, [&](u32 i) {
      const u32 state = i / 8 % kStates;
      const u32 unit = i / (8 * kStates) * 8 + i % 8;
      const u64 at = (team.index * kStates + state) * block.block_units() + unit;
      if (unit < block.plane_units() && at < blocks.size) {
        visit(&blocks[at], team.scratch + (4 * unit * kPitch + state));
      }
    });
  }

  CYCLES_KERNEL static void transpose(const system::Team& team, const BlockView& block) {
    team.for_each(4 * block.plane_units(),
                  [&](u32 square) { transpose_square(team.scratch + u64{square} * kPitch); });
  }

  CYCLES_KERNEL static void sweep(const system::Team& team, const BlockView& block) {
    const auto word = [&](u32 row) -> u32& { return team.scratch[row + row / kStates]; };
    for (u32 wave = 0; wave + 1 < block.waves.size; ++wave) {
      const u32 first = block.waves[wave];
      team.for_each(block.waves[wave + 1] - first, [&](u32 i) {
        const SweepStep step = block.steps[first + i];
        u32 any = 0;
        for (u32 q = step.first; q < step.first + step.count; ++q) {
          const Options4 options = block.options[q];
          any |= word(options.rows[0]) | word(options.rows[1]) | word(options.rows[2]) |
                 word(options.rows[3]);
        }
        word(step.row) &= ~any;
      });
    }
  }
};

}  // namespace cycles::detail::CYCLES_BACKEND
