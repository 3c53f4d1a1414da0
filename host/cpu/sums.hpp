// Both passes of the parts method on the CPU, for any SumGame.
#pragma once

#include "cpu/sum_backward.hpp"
#include "cpu/sum_forward.hpp"

namespace cycles::detail::cpu {

template <class Game>
SumPasses<typename Game::Key> sum_passes(const Game& game, Context& context) {
  return {[&] { return std::make_unique<SumForward<Game>>(game, context); },
          [&](auto& store) { return std::make_unique<SumBackward<Game>>(game, store); }};
}

}  // namespace cycles::detail::cpu
