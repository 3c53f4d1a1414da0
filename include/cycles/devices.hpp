// What this build and this machine can run on.
#pragma once

#include <string>
#include <string_view>

namespace cycles {

std::string_view version();
/// The git commit that this was built from, or "unknown".
std::string_view commit();

struct GpuStatus {
  bool usable = false;
  std::string description;  ///< The card's name, or why there is none.
  /// The machine has a card, and the user has not hidden it, yet it is not usable.
  bool wasted = false;
};

/// Looks for a GPU, once for the process. It does not run anything on it.
const GpuStatus& gpu_status();

/// Picks one of the visible GPUs, counting round them. The choice holds for every thread. Call it
/// before all else.
void choose_gpu(unsigned index);

}  // namespace cycles
