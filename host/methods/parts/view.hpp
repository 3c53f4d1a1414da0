// The Game of Cycles as a sum of parts. Live patterns that share an unmarked edge form one part,
// whose key holds its unmarked edges and the marked darts of its patterns.
//
// No state has a complete cell: a move that completes one leaves nothing.
#pragma once

#include "board/key_symmetry.hpp"
#include "methods/parts/sum_game.hpp"
#include "methods/parts/threads.hpp"

namespace cycles::detail {

enum class Splitting : u8 {
  never,
  without_cells,  ///< Under standard rules a completed cell ends every part.
  always
};

struct PartsRules {
  bool no_death = false;
  bool misere = false;
  bool normal_form = true;  ///< Every other reduction but symmetry needs it.
  Splitting splitting = Splitting::always;
  bool drop_blocked = true;  ///< Only the estimate, which needs plain chances, turns it off.
};

template <class KeyType>
struct PartsView {
  using Key = KeyType;

  PartsRules rules;
  u32 edges;
  Joints<Key> joints;
  Span<const Key> patterns;  ///< Those that are not at a joint: vertices, then cells.
  u32 first_cell;
  SymmetryView<Key> group;
  bool only_generators;  ///< The group is too large to list, so `group` holds some elements.
  ThreadsView<Key> threads;

  [[nodiscard]] CYCLES_INLINE u32 level_of(const Key& state) const {
    return edges - count_bits(unmarked(state)) / 2;
  }

  [[nodiscard]] CYCLES_INLINE Nimber end_value(const Key& /*state*/) const {
    return rules.misere ? 1 : 0;
  }

  /// What one legal move leaves.
  [[nodiscard]] CYCLES_INLINE Key after(const Key& state, const Key& dart, const Key& wins) const {
    return (dart & wins) != 0 ? Key{0} : with_dart(state, dart);
  }

  struct Moves {
    Key legal;
    Key wins;  ///< Those that complete a cell.
  };

  [[nodiscard]] CYCLES_INLINE Moves moves(const Key& state) const {
    const Key open = unmarked(state);
    const Key legal = open & ~banned(state, open);
    Key near = 0;
    for (u32 p = first_cell; p < patterns.size; ++p) {
      near |= banned_by(patterns[p], state, open, rules.no_death ? 1 : 0);
    }
    return rules.no_death ? Moves{legal & ~near, 0} : Moves{legal, near};
  }

  template <class Visit>
  CYCLES_INLINE void for_each_move(const Key& state, Visit visit) const {
    const Moves found = moves(state);
    if (found.wins != 0) visit(Key{0});
    // Marking a dart clears its reverse.
    for_each_bit<Key>(reversed<Key>(found.legal & ~found.wins),
                      [&](const Key& cleared) { visit(state ^ cleared); });
  }

  /// Clears the unmarkable edges, and with them the patterns that they keep from filling.
  [[nodiscard]] CYCLES_INLINE Key settled(const Key& state) const {
    if (!rules.normal_form) return state;
    const Key open = unmarked(state);
    const Key unmarkable = unmarked(banned(state, open));
    return open == unmarkable ? Key{0} : state & ~unmarkable;
  }

  /// Takes the part with the lowest edge.
  CYCLES_INLINE Key take_part(Key& rest) const {
    const Key state = rest;
    rest = 0;
    if (!rules.normal_form) return state;
    const Key open = unmarked(state);
    const Gaps<Key> gaps(joints, open);
    Key reach = stays_whole(state) ? open : both_ways(lowest(open));
    const Key joint_bans = joints.facing(state & ~open) & open;
    const Key bans = banned(state, open);
    Key kept = 0;
    for (Key before = 0; reach != before;) {
      before = reach = joints.after == 0 ? reach : gaps.holding(reach);
      for (u32 p = 0; p < patterns.size; ++p) {
        const Key pattern = patterns[p];
        if ((pattern & reach) == 0 || !is_subset(pattern, state)) continue;
        // A vertex pattern cannot fill while another, which is kept, bans one of its darts.
        const Key blocked = without_lowest<Key>(pattern & open) == 0 ? joint_bans : bans;
        if (rules.drop_blocked && p < first_cell && (pattern & blocked) != 0) continue;
        kept |= pattern;
        reach |= both_ways(pattern) & open;
      }
    }
    if (reach != open) rest = state & ~reach;
    return kept | reach | (joints.facing(reach) & state);
  }

  [[nodiscard]] CYCLES_INLINE Key canonical(const Key& part) const {
    Array<Key, 1> parts{{part}};
    canonicalize(parts);
    return parts[0];
  }

  template <std::size_t N>
  CYCLES_INLINE void canonicalize(Array<Key, N>& parts) const {
    threads.sort(parts);
    if (only_generators) {
      for (std::size_t i = 0; i < N; ++i) parts[i] = descend(parts[i]);
      return;
    }
    const Array<Key, N> given = parts;
    Array<Key, N> image = parts;
    for (u32 element = 1; element < group.order(); ++element) {
      if (!group.shuffles[element].chained) image = given;
      shuffle(element, image);
      for (std::size_t i = 0; i < N; ++i) parts[i] = image[i] < parts[i] ? image[i] : parts[i];
    }
  }

  [[nodiscard]] CYCLES_INLINE bool stays_whole(const Key& state) const {
    if (rules.splitting != Splitting::without_cells) return rules.splitting == Splitting::never;
    for (u32 p = first_cell; p < patterns.size; ++p) {
      if (is_subset(patterns[p], state)) return true;
    }
    return false;
  }

 private:
  /// The darts that would make a sink or a source.
  [[nodiscard]] CYCLES_INLINE Key banned(const Key& state, const Key& open) const {
    Key darts = joints.facing(state & ~open) & open;
    for (u32 p = 0; p < first_cell; ++p) darts |= banned_by(patterns[p], state, open, 0);
    return darts;
  }

  /// Sorted gaps stay sorted, unless their thread is turned end for end.
  template <std::size_t N>
  CYCLES_INLINE void shuffle(u32 element, Array<Key, N>& sorted) const {
    apply(group, element, sorted, sorted);
    if (group.shuffles[element].turns) threads.sort(sorted);
  }

  [[nodiscard]] CYCLES_INLINE Key shuffled(u32 element, const Key& sorted) const {
    Array<Key, 1> image{{sorted}};
    shuffle(element, image);
    return image[0];
  }

  /// Applies any listed element that makes the key less, until none does. With swaps of like legs
  /// listed, that sorts the legs. The first element after the identity is tried as a fresh start.
  [[nodiscard]] CYCLES_FUNCTION Key descend(const Key& part) const {
    Key least = part;
    for (u32 start = 0; start < 2; ++start) {
      Key best = shuffled(start, part);
      for (u32 element = 2, tried = 2; tried < group.order(); ++tried) {
        const Key image = shuffled(element, best);
        if (image < best) {
          best = image;
          tried = 1;
        }
        element = element + 1 < group.order() ? element + 1 : 2;
      }
      least = best < least ? best : least;
    }
    return least;
  }
};

}  // namespace cycles::detail
