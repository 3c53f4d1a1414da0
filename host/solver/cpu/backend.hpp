// The tuned CPU back end: every core, and SIMD chosen at run time.
#pragma once

#include "cycles/detail/block.hpp"
#include "solver/pipeline.hpp"

namespace cycles::detail {

template <class Key>
class Half;
class BlockTables;

namespace cpu {

template <class Game>
std::unique_ptr<ForwardPass<typename Game::Key>> make_forward(const Game& game, Context& context);

template <class Key>
std::unique_ptr<BackwardPass<Key, Unit>> make_backward(const Half<Key>& outer,
                                                       const BlockTables& tables, Context& context);

template <class Key>
std::unique_ptr<StreamPass<Key>> make_streamed(const Half<Key>& outer, const BlockTables& tables,
                                               Context& context);

/// cpu/sums.hpp defines it.
template <class Game>
SumPasses<typename Game::Key> sum_passes(const Game& game, Context& context);

}  // namespace cpu
}  // namespace cycles::detail
