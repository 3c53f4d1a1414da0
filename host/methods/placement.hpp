// Where a run goes: which back end, and where its backward pass runs.
//
// Each back end has a namespace, in which it defines the kernels that a method declares. cpu/ holds
// those of `cpu`. The build compiles cuda/ twice: with nvcc for `cuda`, and as plain C++ for
// `thrust_host`.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "base/portable.hpp"
#include "cycles/choices.hpp"
#include "cycles/errors.hpp"

/// Declares kernels in the namespace of each back end.
#define CYCLES_KERNELS(...) \
  namespace cpu {           \
  __VA_ARGS__               \
  }                         \
  namespace thrust_host {   \
  __VA_ARGS__               \
  }                         \
  namespace cuda {          \
  __VA_ARGS__               \
  }

/// Calls a kernel on a back end that this build has: `CYCLES_ON(backend, kernel(arguments))`.
#if defined(CYCLES_CORE_ONLY)
#define CYCLES_ON(backend, call) (static_cast<void>(backend), cpu::call)
#elif defined(CYCLES_WITH_CUDA)
#define CYCLES_ON(backend, call)             \
  ((backend) == Backend::cpu    ? cpu::call  \
   : (backend) == Backend::cuda ? cuda::call \
                                : thrust_host::call)
#else
#define CYCLES_ON(backend, call) ((backend) == Backend::cpu ? cpu::call : thrust_host::call)
#endif

namespace cycles::detail {

struct Placement {
  Backend backend = Backend::cpu;            ///< Never automatic.
  Retrograde retrograde = Retrograde::host;  ///< Nor this.
  bool is_second_try = false;  ///< A device was full or failed, on this rank or another.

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

/// A device reported an error, or gave a value that the CPU does not confirm.
class DeviceFailed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace thrust_host {
/// Lets a test play a bad card. It is called with each copy that comes from the device, and told
/// whether that is a halo.
inline std::function<void(std::span<std::byte>, bool)> spoil_copy;
}  // namespace thrust_host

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
