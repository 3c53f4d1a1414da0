// What the tests of pairings, the search for rules and the readers of their files share.
#pragma once

#include <span>

#include "analysis/plays.hpp"
#include "cycles/pairing.hpp"

namespace cycles::detail {

/// Pairs each edge of a walk with the one as far from its other end.
inline void add_mirror(Pairing& pairing, std::span<const VertexId> walk) {
  for (std::size_t i = 0, j = walk.size() - 2; i < j; ++i, --j)
    pairing.pairs.emplace_back(Move{walk[i], walk[i + 1]}, Move{walk[j], walk[j + 1]});
}

/// Entry d is the dart that answers dart d, or 0.
template <class Key>
std::array<Key, kKeyBits<Key>> answers_of(const Plays& plays, const Pairing& pairing) {
  std::array<Key, kKeyBits<Key>> answers{};
  for (const auto& [one, other] : pairing.pairs) {
    const auto a = static_cast<Key>(plays.dart_of(one));
    const auto b = static_cast<Key>(plays.dart_of(other));
    if (a == 0 || b == 0) continue;
    for (const auto& [from, to] :
         {std::pair{a, b}, {b, a}, {reversed(a), reversed(b)}, {reversed(b), reversed(a)}})
      answers[lowest_index(from)] = to;
  }
  return answers;
}

inline Player winner_at(const Position& position, bool mover_wins) {
  return mover_wins == (position.to_move() == Player::first) ? Player::first : Player::second;
}

/// Goes through the board's involutions, and then the ways to cut it into walks that are each
/// mirrored, until `visit` returns true. A pairing has only edges that can be marked, and no
/// player.
void for_each_pairing(const Plays& plays, const std::function<bool(const Pairing&)>& visit);

void require_normal_play(const Position& position, const Options& options);

}  // namespace cycles::detail
