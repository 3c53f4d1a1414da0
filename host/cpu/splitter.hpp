// The parts that the moves of a few states leave, on one CPU thread. Each round takes one part from
// every move that still has one, so the lanes of a vector all have work.
#pragma once

#include <numeric>
#include <span>

#include "methods/parts/kernels.hpp"

namespace cycles::detail::cpu {

/// A PartTaker may touch this many keys past the last.
inline constexpr u64 kSpareKeys = 512;

/// Parts are remembered as they were taken in a table of 2^kRawBits, which stays in cache.
inline constexpr unsigned kRawBits = 14;

/// States in a task: enough to outweigh its start, and few enough to share a small level out.
inline u64 task_states(const Context& context, u64 states, u64 step) {
  return context.batch(std::clamp<u64>(states / 32 / thread_count(), step, 16 * step));
}

/// Takes one part from each key. With `settle` it settles them first, and a key with nothing left
/// gives the part 0.
template <SumGame View, class Key = typename View::Key>
void take_each(const View& game, Key* rests, Key* parts, u64 count, bool settle) {
  for (u64 i = 0; i < count; ++i) {
    if (settle) rests[i] = game.settled(rests[i]);
    parts[i] = rests[i] == 0 ? Key{0} : game.take_part(rests[i]);
  }
}

template <SumGame View, class Key = typename View::Key>
void canonicalize_each(const View& game, Key* parts, u64 count) {
  // In a round, neighbouring moves often leave the same part.
  Key last = 0;
  for (u64 i = 0; i < count; ++i) {
    const bool is_repeat = i > 0 && parts[i] == last;
    last = parts[i];
    parts[i] = is_repeat ? parts[i - 1] : game.canonical(last);
  }
}

/// A game may specialise this to do the same in SIMD.
template <class Game, class Key = typename Game::Key>
class PartTaker {
 public:
  PartTaker(const Game& game, MemoryBudget& /*memory*/) : view_(game.view(OnHost{})) {}

  void take(Key* rests, Key* parts, u64 count, bool settle) {
    take_each(view_, rests, parts, count, settle);
  }
  /// Whether take() leaves parts for canonicalize(). Many are then met again before they get there.
  [[nodiscard]] bool takes_raw() const { return true; }
  void canonicalize(Key* parts, u64 count) { canonicalize_each(view_, parts, count); }

 private:
  typename Game::View view_;
};

template <class Game, class Key = typename Game::Key>
class Splitter {
 public:
  Splitter(const Game& game, MemoryBudget& memory)
      : view_(game.view(OnHost{})), taker_(game, memory), memory_(memory) {}

  /// Enough states to fill the lanes of later rounds, and few enough to stay in cache.
  static u64 step(u64 max_moves) {
    return std::max<u64>(1, (sizeof(Key) > 16 ? 4096 : 8192) / (max_moves + 1));
  }

  [[nodiscard]] PartTaker<Game>& taker() { return taker_; }

  /// Makes the moves, and numbers them from 0. Returns how many there are.
  u64 make_moves(std::span<const Key> states, u64 max_moves) {
    const u64 room = states.size() * max_moves + kSpareKeys;
    rests_.make_room(memory_, room);
    parts_.make_room(memory_, room);
    owners_.make_room(memory_, room);
    starts_.make_room(memory_, states.size() + 1);
    Key* const rests = rests_.data();
    u32 count = 0;
    for (u64 i = 0; i < states.size(); ++i) {
      starts_[i] = count;
      view_.for_each_move(states[i], [&](const Key& rest) { rests[count++] = rest; });
    }
    std::iota(owners_.data(), owners_.data() + count, 0);
    return count_ = starts_[states.size()] = count;
  }

  /// State i has the moves from first_move(i) up to first_move(i + 1).
  [[nodiscard]] u32 first_move(u64 state) const { return starts_[state]; }

  /// Calls `on_nothing(move)` for each move that leaves nothing, and `visit(parts, the move of
  /// each)` until every part is taken. The visit may overwrite the parts.
  template <class OnNothing, class Visit>
  void for_each_round(OnNothing on_nothing, Visit visit) {
    for (bool first = true; count_ > 0; first = false) {
      taker_.take(rests_.data(), parts_.data(), count_, first);
      if (first) drop_nothings(on_nothing);
      visit(std::span<Key>(parts_.data(), count_), static_cast<const u32*>(owners_.data()));
      drop_finished();
    }
  }

 private:
  template <class OnNothing>
  void drop_nothings(OnNothing on_nothing) {
    Key* const parts = parts_.data();
    for (Key* at = parts; (at = std::find(at, parts + count_, Key{0})) != parts + count_;) {
      const auto i = static_cast<u64>(at - parts);
      on_nothing(owners_[i]);
      --count_;
      parts_[i] = parts_[count_];
      rests_[i] = rests_[count_];
      owners_[i] = owners_[count_];
    }
  }

  void drop_finished() {
    Key* const rests = rests_.data();
    u32* const owners = owners_.data();
    u64 kept = 0;
    for (u64 i = 0, count = count_; i < count; ++i) {
      const Key rest = rests[i];
      rests[kept] = rest;
      owners[kept] = owners[i];
      kept += rest != 0 ? 1 : 0;
    }
    count_ = kept;
  }

  typename Game::View view_;
  PartTaker<Game> taker_;
  MemoryBudget& memory_;
  HostArray<Key> rests_;
  HostArray<Key> parts_;
  HostArray<u32> owners_;
  HostArray<u32> starts_;
  u64 count_ = 0;
};

}  // namespace cycles::detail::cpu
