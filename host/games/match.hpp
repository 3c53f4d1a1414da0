// Makes a SumGame of a game's bare rules, by adding who is to move and how the game is won.
//
// A two-sided game keeps the side to move in the top bit of its key, and its sides take turns. That
// is an impartial game, whose value is 0 just when the mover loses, so the same passes solve it.
#pragma once

#include <vector>

#include "methods/parts/sum_game.hpp"

namespace cycles::detail::games {

/// The sides, as indices.
inline constexpr u32 kLeft = 0;
inline constexpr u32 kRight = 1;

/// docs/adding-a-game.md describes these members, and those that may be left out.
template <class Rules, class Key = typename Rules::Key>
concept GameRules = requires(const Rules& rules, const Key& position, u32 number,
                             void (*visit)(const Key& rest, const Key& move)) {
  { Rules::kSided } -> std::convertible_to<bool>;
  { rules.size(position) } -> std::same_as<u32>;
  { rules.most_moves(number) } -> std::same_as<u64>;
  rules.for_each_move(position, number, visit);
};

template <class Rules, class Key = typename Rules::Key>
concept Splits = requires(const Rules& rules, Key& rest) { rules.take_part(rest); };
template <class Rules, class Key = typename Rules::Key>
concept HasCanonical = requires(const Rules& rules, const Key& key) { rules.canonical(key); };
template <class Rules, class Key = typename Rules::Key>
concept NamesWinner = requires(const Rules& rules, const Key& key) { rules.winner(key); };
template <class Rules>
concept HasTable = requires(const Rules& rules) { rules.table; };

struct Convention {
  bool two_sided = false;
  bool misere = false;
  bool split = false;  ///< Only an impartial game in normal play may be split.
  bool symmetry = true;
};

template <GameRules Rules>
struct MatchView {
  using Key = typename Rules::Key;

  Rules rules;
  Convention how;
  u32 root_size;

  [[nodiscard]] CYCLES_INLINE static Key right_moves() {
    return Rules::kSided ? Key{1} << (kKeyBits<Key> - 1) : Key{0};
  }
  [[nodiscard]] CYCLES_INLINE static Key board(const Key& state) { return state & ~right_moves(); }
  [[nodiscard]] CYCLES_INLINE static u32 mover(const Key& state) {
    return (state & right_moves()) != 0 ? kRight : kLeft;
  }

  /// Calls `visit(what is left, move)`.
  template <class Visit>
  CYCLES_INLINE void for_each_named_move(const Key& state, Visit visit) const {
    const Key next = how.two_sided ? ~state & right_moves() : Key{0};
    rules.for_each_move(board(state), mover(state),
                        [&](const Key& rest, const Key& move) { visit(rest | next, move); });
  }
  template <class Visit>
  CYCLES_INLINE void for_each_move(const Key& state, Visit visit) const {
    for_each_named_move(state, [&](const Key& rest, const Key& /*move*/) { visit(rest); });
  }

  [[nodiscard]] CYCLES_INLINE u32 level_of(const Key& state) const {
    return root_size - rules.size(board(state));
  }
  [[nodiscard]] CYCLES_INLINE Nimber end_value([[maybe_unused]] const Key& state) const {
    if constexpr (NamesWinner<Rules>) {
      return rules.winner(board(state)) == mover(state) ? 1 : 0;
    } else {
      return how.misere ? 1 : 0;
    }
  }
  [[nodiscard]] CYCLES_INLINE Key settled(const Key& state) const { return state; }
  CYCLES_INLINE Key take_part(Key& rest) const {
    if constexpr (Splits<Rules>) {
      if (how.split) return rules.take_part(rest);
    }
    const Key whole = rest;
    rest = 0;
    return whole;
  }
  [[nodiscard]] CYCLES_INLINE Key canonical(const Key& state) const {
    if constexpr (HasCanonical<Rules>) {
      if (how.symmetry) return rules.canonical(board(state)) | (state & right_moves());
    }
    return state;
  }
};

/// One position to solve, with the table that its rules read.
template <GameRules Rules>
struct Match {
  using Key = typename Rules::Key;
  using View = MatchView<Rules>;

  Rules rules{};
  Key start = 0;
  std::vector<Key> table{};
  Convention how{};

  [[nodiscard]] unsigned levels() const { return view(OnHost{}).root_size + 1; }
  [[nodiscard]] u64 max_moves(unsigned level) const {
    return rules.most_moves(levels() - 1 - level);
  }

  template <class Place>
  View view([[maybe_unused]] Place&& place) const {
    View played{rules, how, 0};
    if constexpr (HasTable<Rules>) played.rules.table = {table.data(), table.size()};
    played.root_size = played.rules.size(start);
    if constexpr (HasTable<Rules>) played.rules.table = place(table);
    return played;
  }
};

/// The bits of `within` that the seed reaches, where bit i touches those of `neighbours[i]`.
template <class Key>
CYCLES_INLINE Key spread(const Key& seed, const Key& within, const Key* neighbours) {
  Key reached = seed & within;
  for (Key todo = reached; todo != 0;) {
    const Key fresh = neighbours[lowest_index(todo)] & within & ~reached;
    reached |= fresh;
    todo = without_lowest(todo) | fresh;
  }
  return reached;
}

}  // namespace cycles::detail::games
