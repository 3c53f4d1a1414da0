// Turns a Position into a key, as base/keys.hpp lays one out.
#pragma once

#include "base/keys.hpp"
#include "board/patterns.hpp"

namespace cycles::detail {

/// The darts from `first` on that are still possible, as a key of this many edges.
template <class Key>
Key key_of(const Position& position, const CompiledRules& rules, Dart first, unsigned edges) {
  Key key = 0;
  for (Dart dart = 0; dart < 2 * edges; ++dart) {
    const Dart on_board = position.patterns().dart_of(rules.moves[first + dart]);
    if (position.arrows()[edge_of(on_board)] != arrow_of(reverse(on_board))) key |= Key{1} << dart;
  }
  return key;
}

}  // namespace cycles::detail
