// The Thrust back end, which cuda/ compiles twice: for the GPU, and for Thrust's TBB system. Each
// copy has its own namespace, or the linker would fold their templates into one.
#pragma once

#include <string>

#include "solver/cpu/backend.hpp"
#include "solver/placement.hpp"

#define CYCLES_DECLARE_THRUST_BACKEND                                                             \
  template <class Game>                                                                           \
  std::unique_ptr<ForwardPass<typename Game::Key>> make_forward(const Game&, Context&);           \
  template <class Game>                                                                           \
  SumPasses<typename Game::Key> sum_passes(const Game&, Context&);                                \
  template <class Key>                                                                            \
  std::unique_ptr<StreamPass<Key>> make_streamed(const Half<Key>&, const BlockTables&, Context&); \
  template <class Key>                                                                            \
  std::unique_ptr<BackwardPass<Key, Unit>> make_backward(const Half<Key>&, const BlockTables&,    \
                                                         Context&)

namespace cycles::detail {

namespace thrust_host {
CYCLES_DECLARE_THRUST_BACKEND;
}

namespace cuda {

CYCLES_DECLARE_THRUST_BACKEND;

/// Makes this thread use one of the visible GPUs, counting round them.
void choose_device(unsigned index);

/// The name of the GPU in use. Throws LimitError with the reason if it cannot be used.
std::string probe();

}  // namespace cuda
}  // namespace cycles::detail
