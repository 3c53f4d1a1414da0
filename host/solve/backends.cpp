#include "solve/backends.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "base/machine.hpp"
#include "base/message.hpp"
#include "cycles/devices.hpp"
#include "cycles/errors.hpp"
#include "solve/self_check.hpp"

namespace cycles {

std::string_view version() { return CYCLES_VERSION; }

namespace {

[[maybe_unused]] unsigned chosen_gpu = 0;

GpuStatus no_gpu(const std::string& reason) {
  const char* const visible = std::getenv("CUDA_VISIBLE_DEVICES");
  const bool wasted = (visible == nullptr || *visible != '\0') && detail::has_nvidia_card();
  return {false, wasted ? "the machine has a card, but " + reason : reason, wasted};
}

}  // namespace

void choose_gpu(unsigned index) { chosen_gpu = index; }

const GpuStatus& gpu_status() {
  static const GpuStatus status = []() -> GpuStatus {
#ifdef CYCLES_WITH_CUDA
    try {
      return {true, detail::cuda::probe(chosen_gpu)};
    } catch (const LimitError& error) {
      return no_gpu(error.what());
    }
#else
    return no_gpu("this build was made without CUDA");
#endif
  }();
  return status;
}

namespace detail {
namespace {

/// Said at once, as a result may be days away, and only once, as a table makes many runs.
void tell_of_wasted(const GpuStatus& gpu, Context& context) {
  static std::atomic<bool> told = false;
  const std::string note = "the CPU is used where a GPU should be quicker: " + gpu.description;
  if (!context.options.on_note) {
    context.notes.push_back(note);
  } else if (!told.exchange(true)) {
    context.note(note);
  }
}

bool gpu_is_sound(const GpuStatus& gpu, Context& context) {
  if (gpu.wasted) tell_of_wasted(gpu, context);
  if (!gpu.usable) return false;
  static const std::optional<std::string> fault = find_fault(Backend::cuda);
  if (fault)
    context.notes.push_back(
        fmt::format("the GPU failed its check, so the CPU is used: {}", *fault));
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

Placement place_run(const Cost& cost, Context& context, const GpuStatus& (*find_gpu)()) {
  const Options& options = context.options;
  Backend backend = options.backend;
  if (backend == Backend::automatic) {
    const bool pays = gpu_would_pay(cost, options.threads);
    backend = pays && gpu_is_sound(find_gpu(), context) ? Backend::cuda : Backend::cpu;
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
