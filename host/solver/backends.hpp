// Picks the back end for a run, and makes its passes.
#pragma once

#include <string>
#include <vector>

#include "solver/cpu/backend.hpp"
#include "solver/placement.hpp"
#include "solver/question.hpp"
#include "solver/thrust_backend.hpp"

namespace cycles::detail {

/// Throws LimitError if the back end asked for by name is absent.
void require_backend(Backend backend);

/// Whether a run should end sooner on a GPU than on this many threads, start-up and copies
/// included.
bool gpu_would_pay(const Cost& cost, unsigned threads);

/// Where a run of this cost goes. May add a note for the user.
Placement place_run(const Options& options, const Cost& cost, std::vector<std::string>& notes);

/// The bytes that a run may take on the GPU, which must be usable.
u64 gpu_capacity(const Options& options);

template <class Game>
auto make_forward(Placement placement, const Game& game, Context& context) {
  if constexpr (cuda::kBuilt) {
    if (placement.backend == Backend::cuda) return cuda::make_forward(game, context);
  }
  if (placement.backend == Backend::thrust_host) return thrust_host::make_forward(game, context);
  return cpu::make_forward(game, context);
}

template <class Game>
SumPasses<typename Game::Key> make_sum_passes(Placement placement, const Game& game,
                                              Context& context) {
  const auto on = [&](Backend backend) {
    if constexpr (cuda::kBuilt) {
      if (backend == Backend::cuda) return cuda::sum_passes(game, context);
    }
    if (backend == Backend::thrust_host) return thrust_host::sum_passes(game, context);
    return cpu::sum_passes(game, context);
  };
  auto passes = on(placement.retrograde == Retrograde::host ? Backend::cpu : placement.backend);
  passes.forward = on(placement.backend).forward;
  return passes;
}

template <class... Arguments>
auto make_backward(Placement placement, Arguments&... arguments) {
  if (placement.retrograde == Retrograde::host) return cpu::make_backward(arguments...);
  if constexpr (cuda::kBuilt) {
    if (placement.backend == Backend::cuda) return cuda::make_backward(arguments...);
  }
  return thrust_host::make_backward(arguments...);
}

template <class... Arguments>
auto make_streamed(Placement placement, Arguments&... arguments) {
  if (placement.retrograde == Retrograde::host) return cpu::make_streamed(arguments...);
  if constexpr (cuda::kBuilt) {
    if (placement.backend == Backend::cuda) return cuda::make_streamed(arguments...);
  }
  return thrust_host::make_streamed(arguments...);
}

}  // namespace cycles::detail
