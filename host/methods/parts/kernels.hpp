// What each back end provides for the parts method: both passes, for any SumGame. cpu/sums.hpp and
// cuda/sums.hpp define them, and parts and games in those folders make them for each game.
#pragma once

#include "methods/parts/level_method.hpp"
#include "methods/parts/sum_game.hpp"
#include "methods/placement.hpp"

namespace cycles::detail {

CYCLES_KERNELS(template <class Game> LevelMethod<typename Game::Key> sum_passes(const Game& game,
                                                                                Context& context);)

/// The finished levels that a backward pass copies: those from `first` on.
struct CopiedLevels {
  unsigned first;
  u64 states;
};

/// All levels if there is room for their states. Otherwise the last ones, whose small parts are
/// asked for most, take a third of the room. Ranks copy the same levels, and keep half of their
/// room for the values that they own.
template <class Key>
CopiedLevels levels_to_copy(LevelStore<Key>& store, u64 room) {
  CopiedLevels copied{store.shape.levels, 0};
  if (store.residence == Residence::ranks) room = store.least(room) / 2;
  u64 all = 0;
  for (const Pieces& level : store.catalog.levels) all += count_states(level);
  if (all <= room) return {0, all};
  for (;; --copied.first) {
    const u64 more = copied.states + count_states(store.catalog.levels[copied.first - 1]);
    if (more > room / 3) return copied;
    copied.states = more;
  }
}

/// Throws LimitError for a value that its byte cannot hold.
inline Nimber as_nimber(u32 value) {
  if (value > 255) throw LimitError("a position has a nimber over 255");
  return static_cast<Nimber>(value);
}

/// The value of a state from those of its moves.
template <SumGame View>
Nimber combine(const View& game, const typename View::Key& state, std::span<const Nimber> moves) {
  if (moves.empty()) return game.end_value(state);
  u64 small = 0;
  for (const Nimber value : moves) small |= u64{value < 64} << (value % 64);
  if (~small != 0) return static_cast<Nimber>(lowest_index(~small));
  Mex mex;
  for (const Nimber value : moves) mex.add(value);
  return as_nimber(mex.value());
}

}  // namespace cycles::detail
