// What every pass of one solve shares: its options, its memory, its progress and when it
// must stop.
#pragma once

#include <atomic>
#include <future>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "cycles/errors.hpp"
#include "cycles/options.hpp"
#include "cycles/progress.hpp"
#include "runtime/memory.hpp"
#include "runtime/stopwatch.hpp"

namespace cycles::detail {

/// Why a run should pause, the most urgent reason first.
enum class StopReason : u8 { request, time_limit, save, none };

/// A start may pass its time limit by this much to finish one step, so that even the shortest limit
/// lets a small board get on.
inline constexpr double kSecondsForAFirstStep = 1;

/// The seconds between saves, unless the user says otherwise.
inline constexpr double kUsualSaveInterval = 600;

/// A stop, before any save.
class Interrupted : public Stopped {
 public:
  explicit Interrupted(StopReason why)
      : Stopped(why == StopReason::request ? "stopped on request" : "stopped at the time limit") {}
};

/// Fills in the defaults for threads and memory.
Options with_defaults(Options options);
unsigned count_ranks(const Options& options);

class Context {
 public:
  explicit Context(const Options& given) : options(with_defaults(given)), memory(options.memory) {}

  /// `wanted` states, or fewer if the user asked for small batches.
  [[nodiscard]] u64 batch(u64 wanted) const;
  /// The budget for device memory, or 0 if the user gave none.
  [[nodiscard]] u64 gpu_memory() const { return options.gpu_memory; }

  void begin_phase(Phase phase, unsigned levels, double total);
  void note(const std::string& text) const;
  void count_save() { ++saves_; }
  [[nodiscard]] StopReason stop_reason() const;

  /// Whether the GPU is being started and checked on another thread.
  [[nodiscard]] bool gpu_is_starting() const;
  /// Waits for that to end, and throws what went wrong.
  void await_gpu();

  // Any thread may call these four.
  void begin_level(unsigned level);
  /// Counts states as done, and polls.
  void advance(u64 states);
  /// Throws Interrupted if the run is to stop, and can do so in the middle of a step.
  void poll() const;
  /// The same for work that is not saved, in which a rank need not wait for the others to stop.
  void poll_alone() const;

  const Options options;
  MemoryBudget memory;
  const Stopwatch since_start;
  std::vector<std::string> notes;  ///< For the result.
  u64 set_aside = 0;               ///< Host memory that `thrust-host` may yet take as its device's.
  bool has_stepped = false;
  bool is_saving = false;
  u64 progress_weight = 1;  ///< The states that each one done here stands for.
  u64 disk_bytes = 0;
  double copy_seconds = 0;     ///< Spent so far in copies between host and device.
  u64 bytes_copied = 0;        ///< By those copies.
  std::atomic<u64> moves = 0;  ///< Followed so far by backward passes on the host.
  std::future<void> gpu_start;

 private:
  std::mutex mutex_;
  Progress progress_;
  unsigned saves_ = 0;
};

// A time limit for work that is made of several solves, or of none.

/// A stop flag that is raised when the given flag is, or a moment after the time limit.
class StopTimer {
 public:
  StopTimer(const std::atomic<bool>* given, std::optional<double> time_limit);

  /// For Options::stop. It lives as long as this object.
  [[nodiscard]] const std::atomic<bool>* flag() const {
    return thread_.joinable() ? &raised_ : given_;
  }

 private:
  const std::atomic<bool>* given_;
  std::atomic<bool> raised_ = false;
  std::jthread thread_;
};

}  // namespace cycles::detail
