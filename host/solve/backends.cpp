#include "solve/backends.hpp"

#include <fmt/format.h>

#include "base/message.hpp"
#include "cycles/devices.hpp"
#include "cycles/errors.hpp"
#include "solve/self_check.hpp"

namespace cycles {

std::string_view version() { return CYCLES_VERSION; }

namespace {
[[maybe_unused]] unsigned chosen_gpu = 0;
}

void choose_gpu(unsigned index) { chosen_gpu = index; }

const GpuStatus& gpu_status() {
  static const GpuStatus status = []() -> GpuStatus {
#ifdef CYCLES_WITH_CUDA
    try {
      if (chosen_gpu != 0) detail::cuda::choose_device(chosen_gpu);
      return {true, detail::cuda::probe()};
    } catch (const LimitError& error) {
      return {false, error.what()};
    }
#else
    return {false, "this build was made without the CUDA toolkit"};
#endif
  }();
  return status;
}

namespace detail {
namespace {

bool gpu_is_sound(std::vector<std::string>& notes) {
  if (!gpu_status().usable) return false;
  static const std::optional<std::string> fault = find_fault(Backend::cuda);
  if (fault)
    notes.push_back(fmt::format("the GPU failed its check, so the CPU is used: {}", *fault));
  return !fault;
}

}  // namespace

void require_backend(Backend backend) {
  if (backend == Backend::cuda && !gpu_status().usable) {
    throw LimitError(detail::message("the cuda back end is not there: {}; use `backend = cpu`",
                                     gpu_status().description));
  }
}

// These figures are cautious estimates from the bandwidths of cards and buses, not measurements.
bool gpu_would_pay(const Cost& cost, unsigned threads) {
  constexpr double kSecondsToStart = 1;  // Starting CUDA, and checking the card against the CPU.
  constexpr double kCoresInACard = 64;
  constexpr double kBusBytesPerSecond = 8e9;  // From memory that is not pinned.
  constexpr unsigned kCoresToFillMemoryBus = 32;
  return kSecondsToStart + cost.core_seconds / kCoresInACard + cost.bus_bytes / kBusBytesPerSecond <
         cost.core_seconds / std::min(threads, kCoresToFillMemoryBus);
}

u64 gpu_capacity(const Options& options) {
  if constexpr (cuda::kBuilt) {
    if (options.gpu_memory == 0) return cuda::default_capacity();
  }
  return options.gpu_memory;
}

Placement place_run(const Cost& cost, Context& context) {
  const Options& options = context.options;
  Backend backend = options.backend;
  if (backend == Backend::automatic) {
    const bool pays = gpu_would_pay(cost, options.threads);
    backend = pays && gpu_is_sound(context.notes) ? Backend::cuda : Backend::cpu;
  }
  if (backend == Backend::cpu && options.retrograde == Retrograde::device) {
    context.notes.emplace_back(
        "the cpu back end has no device, so the retrograde pass runs on the host");
  }
  const bool on_host = backend == Backend::cpu || options.retrograde == Retrograde::host;
  return {backend, on_host ? Retrograde::host : Retrograde::device};
}

}  // namespace detail
}  // namespace cycles
