// What every pass of one solve shares: its options, its memory and its progress.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "base/memory.hpp"
#include "base/stopwatch.hpp"
#include "cycles/progress.hpp"

namespace cycles {
struct Options;  // Left incomplete, so that a new option does not compile the back ends again.
}

namespace cycles::detail {

class Communicator;

class Context {
  std::unique_ptr<const Options> options_;

 public:
  /// Fills in the defaults for threads and memory.
  explicit Context(const Options& given);
  ~Context();

  /// `wanted` states, or fewer if the user asked for small batches.
  [[nodiscard]] u64 batch(u64 wanted) const;
  /// The budget for device memory, or 0 if the user gave none.
  [[nodiscard]] u64 gpu_memory() const;

  void begin_phase(Phase phase, unsigned levels, u64 total);
  void note(const std::string& text) const;
  void count_save() { ++saves_; }
  /// Any thread may call these two.
  void begin_level(unsigned level);
  void advance(u64 states);

  const Options& options;
  MemoryBudget memory;
  const Stopwatch since_start;
  Communicator* crew = nullptr;  ///< Set during a run that several ranks share.
  u64 progress_weight = 1;       ///< The states that each one done here stands for.
  u64 disk_bytes = 0;
  double copy_seconds = 0;     ///< Spent so far in copies between host and device.
  std::atomic<u64> moves = 0;  ///< Followed so far by backward passes on the host.

 private:
  std::mutex mutex_;
  Progress progress_;
  unsigned saves_ = 0;
};

}  // namespace cycles::detail
