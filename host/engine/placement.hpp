// Where a run goes: which back end, and where its backward pass runs.
//
// Each back end has a namespace, in which it defines the kernels that a method declares. cpu/ holds
// those of `cpu`. The build compiles cuda/ twice: with nvcc for `cuda`, and as plain C++ for
// `thrust_host`.
#pragma once

#include <string>

#include "cycles/choices.hpp"
#include "cycles/detail/portable.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail {

struct Placement {
  Backend backend = Backend::cpu;            ///< Never automatic.
  Retrograde retrograde = Retrograde::host;  ///< Nor this.

  /// The back end of the backward pass.
  [[nodiscard]] Backend backward() const {
    return retrograde == Retrograde::host ? Backend::cpu : backend;
  }
};

/// The work does not fit a device's memory, though it may fit the host's.
class DeviceFull : public LimitError {
 public:
  using LimitError::LimitError;
};

namespace cuda {
#ifdef CYCLES_WITH_CUDA
inline constexpr bool kBuilt = true;
#else
inline constexpr bool kBuilt = false;
#endif

/// Most of the GPU's free memory.
u64 default_capacity();

/// Settles the GPU of the whole process, and returns its name. `index` counts round the visible
/// GPUs, and 0 keeps the caller's own. Throws LimitError with the reason if it cannot be used.
std::string probe(unsigned index);

/// CUDA keeps a current GPU for each thread, and a new thread starts on the first. So whatever
/// calls CUDA calls this before. If it fails, so does the call that follows.
void use_chosen_device() noexcept;
}  // namespace cuda

}  // namespace cycles::detail
