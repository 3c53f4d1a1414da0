// Where a run goes: which back end, and where its backward pass runs.
#pragma once

#include "cycles/choices.hpp"
#include "cycles/detail/portable.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail {

struct Placement {
  Backend backend = Backend::cpu;            ///< Never automatic.
  Retrograde retrograde = Retrograde::host;  ///< Nor this.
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
}  // namespace cuda

}  // namespace cycles::detail
