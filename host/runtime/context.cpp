#include "runtime/context.hpp"

#include "cycles/ranks.hpp"
#include "runtime/machine.hpp"

namespace cycles::detail {
namespace {

/// Asking the system takes as long as a small solve does, and a caller may make thousands.
u64 recent_memory_budget() {
  constexpr double kFreshSeconds = 0.02;
  static std::mutex mutex;
  static Stopwatch age;
  static u64 bytes = 0;
  const std::scoped_lock lock(mutex);
  if (bytes == 0 || age.seconds() > kFreshSeconds) {
    bytes = default_memory_budget();
    age = {};
  }
  return bytes;
}

}  // namespace

Options with_defaults(Options options) {
  if (options.threads == 0) options.threads = default_threads();
  if (options.memory == 0) options.memory = recent_memory_budget();
  return options;
}

unsigned count_ranks(const Options& options) {
  return options.ranks != nullptr ? options.ranks->size() : 1;
}

u64 Context::batch(u64 wanted) const {
  return std::max<u64>(1, options.batch == 0 ? wanted : std::min(wanted, options.batch));
}

void Context::note(const std::string& text) const {
  if (options.on_note) options.on_note(text);
}

bool Context::gpu_is_starting() const {
  return gpu_start.valid() &&
         gpu_start.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void Context::await_gpu() {
  if (gpu_start.valid()) gpu_start.get();
}

void Context::begin_phase(Phase phase, unsigned levels, double total) {
  constexpr double kMostCounted = 1e18;  // An estimate may be beyond any integer.
  progress_ = {
      .phase = phase, .levels = levels, .total = static_cast<u64>(std::min(total, kMostCounted))};
  progress_weight = 1;
}

StopReason Context::stop_reason() const {
  if (options.stop != nullptr && *options.stop) return StopReason::request;
  const bool late =
      options.time_limit &&
      since_start.seconds() >= *options.time_limit + (has_stepped ? 0 : kSecondsForAFirstStep);
  return late ? StopReason::time_limit : StopReason::none;
}

void Context::poll() const {
  if (count_ranks(options) == 1) poll_alone();
}

void Context::poll_alone() const {
  if (const StopReason reason = stop_reason(); reason != StopReason::none && !is_saving)
    throw Interrupted(reason);
}

void Context::begin_level(unsigned level) {
  const std::scoped_lock lock(mutex_);
  progress_.level = level;
}

void Context::advance(u64 states) {
  poll();
  if (!options.on_progress) return;
  const std::scoped_lock lock(mutex_);
  if (progress_.levels == 0) return;
  progress_.done += states * progress_weight;
  progress_.total = std::max(progress_.total, progress_.done);
  progress_.bytes = memory.used();
  progress_.disk_bytes = disk_bytes;
  progress_.saves = saves_;
  options.on_progress(progress_);
}

StopTimer::StopTimer(const std::atomic<bool>* given, std::optional<double> time_limit)
    : given_(given) {
  if (!time_limit) return;
  thread_ = std::jthread([this, limit = *time_limit + kSecondsForAFirstStep,
                          watch = Stopwatch()](const std::stop_token& done) {
    while (!done.stop_requested() && watch.seconds() < limit && (given_ == nullptr || !*given_))
      std::this_thread::sleep_for(std::chrono::microseconds(500));
    raised_ = true;
  });
}

}  // namespace cycles::detail
