// What a run is predicted to take: its Cost on any machine, and its Price on a given one.
#pragma once

#include <cmath>
#include <utility>

#include "cycles/choices.hpp"

namespace cycles::detail {

/// A run that is predicted to pass the memory budget by less than this factor is still tried.
inline constexpr double kDoubt = 1.5;

struct Cost {
  double states = 0;
  double core_seconds = 0;  ///< The time on one core of the `cpu` back end.
  double bytes = 0;         ///< The memory of one process with two threads.
  double thread_bytes = 0;  ///< The memory that each further thread adds.
  double least_bytes = 0;   ///< The part of `bytes` that no disk can take over.
  double band_bytes = 0;    ///< The part of a table's `bytes` that ranks or bands divide.
  double device_bytes = 0;  ///< A GPU with this much memory holds the whole backward pass.
  double bus_bytes = 0;     ///< The copies between host and device, if the run fits the device.
  double disk_bytes = 0;    ///< The size of a workdir that takes all that it can.
  double store_bytes = 0;   ///< The size of all values together.
  /// A GPU does this work as fast as so many cores would, if cores did not slow each other down.
  double cores_in_a_card = 1;
};

/// The resources that a plan is made for. Threads and memory are those of each rank.
struct Machine {
  unsigned threads = 1;
  unsigned ranks = 1;
  double memory = 0;
  bool has_workdir = false;
  double free_disk = HUGE_VAL;
  double seconds_to_a_save = HUGE_VAL;
  double seconds_to_a_stop = HUGE_VAL;
  double gpu_memory = 0;  ///< It is 0 until a card has been asked, or the user has said.
  double gpu_start_seconds = 0;
};

/// What a plan takes on one back end of one machine.
struct Price {
  double seconds = 0;
  double bytes = 0;        ///< The host memory of each rank, if nothing goes to disk.
  double least_bytes = 0;  ///< The run cannot be made with less host memory than this.
  double disk_bytes = 0;

  [[nodiscard]] bool fits(const Machine& machine, double doubt = 1) const {
    return least_bytes <= doubt * machine.memory && disk_bytes <= machine.free_disk;
  }
  /// Sort key for plans. Plans that fit come first, by time; the others follow, by size.
  [[nodiscard]] std::pair<bool, double> order(const Machine& machine) const {
    return {!fits(machine), fits(machine) ? seconds : bytes};
  }
};

/// The price in the memory of one process. The figures are from the table of the GPU kit in
/// docs/performance.md.
inline Price price_in_memory(const Cost& cost, const Machine& machine, Backend backend) {
  constexpr double kBusBytesPerSecond = 8e9;
  // Threads share the memory's bandwidth, so 16 of them do the work of about 6.
  const double cores = std::min<double>(machine.threads, std::sqrt(2.0 * machine.threads));
  const double on_gpu = machine.gpu_start_seconds + cost.core_seconds / cost.cores_in_a_card +
                        cost.bus_bytes / kBusBytesPerSecond;
  return {.seconds = backend == Backend::cuda ? on_gpu : cost.core_seconds / cores,
          .bytes = cost.bytes + cost.thread_bytes * (machine.threads - 2.0),
          .least_bytes = cost.bytes};
}

/// A run that outgrows the memory and goes through the disk takes this many times as long.
inline constexpr double kSlowerThroughDisk = 3;
/// Each of several ranks takes this much memory for its messages.
inline constexpr double kBytesForMessages = 12 << 20;

}  // namespace cycles::detail
