// What the parts method needs of a game. A state is one part, and a move leaves a sum of parts:
//
//     value(state) = mex over its moves of the XOR of the values of the parts left
//
// A game whose values do not add, such as any misère game, never splits: its one part is the whole
// position. The key 0 stands for "nothing left" and is never a state.
#pragma once

#include <concepts>

#include "base/keys.hpp"

namespace cycles::detail {

using Nimber = u8;

/// A small, trivially copyable view of a game's tables, whose members also run on a device.
template <class View, class Key = typename View::Key>
concept SumGame =
    requires(const View& game, const Key& state, Key& rest, void (*visit)(const Key&)) {
      /// Every part that a move leaves is on a later level than the state.
      { game.level_of(state) } -> std::same_as<u32>;
      /// Calls the function with what each move leaves.
      game.for_each_move(state, visit);
      /// The value of a state with no move; for the key 0, of a move that leaves nothing.
      { game.end_value(state) } -> std::same_as<Nimber>;
      /// What a move left, less all that can never be played. It may be 0, and 0 stays 0.
      { game.settled(state) } -> std::same_as<Key>;
      /// Removes one part from a settled position that is not 0, and returns that part.
      { game.take_part(rest) } -> std::same_as<Key>;
      /// The part that stands for all that play like this one.
      { game.canonical(state) } -> std::same_as<Key>;
    };

/// Calls `visit` with each part of a position, not yet canonical.
template <SumGame View, class Visit>
CYCLES_INLINE void for_each_part(const View& game, const typename View::Key& position,
                                 Visit visit) {
  for (auto rest = game.settled(position); rest != 0;) visit(game.take_part(rest));
}

/// The least value that was not added, or 256 after all.
class Mex {
 public:
  CYCLES_INLINE void add(Nimber value) {
    for (u32 i = 0; i < 4; ++i) seen_[i] |= u64{value / 64U == i} << (value % 64U);
  }
  [[nodiscard]] CYCLES_INLINE u32 value() const {
    u32 least = 256;
    for (u32 i = 4; i-- > 0;) {
      if (~seen_[i] != 0) least = 64 * i + lowest_index(~seen_[i]);
    }
    return least;
  }

 private:
  Array<u64, 4> seen_{};
};

}  // namespace cycles::detail
