// What a method is asked, and what it answers.
#pragma once

#include <utility>
#include <vector>

#include "cycles/position.hpp"
#include "cycles/solve.hpp"

namespace cycles::detail {

struct Question {
  Rules rules = Rules::standard;  ///< The rules played, which may stand in for the user's.
  unsigned cap = 1;               ///< Values from this one up need not be told apart.
};

/// A run predicted nearer the budget than this factor is tried, and stops cleanly.
inline constexpr double kDoubt = 1.5;

/// A key of a level is copied to or from a device twice in each pass.
inline constexpr double kKeyCrossings = 4;

/// What a run is predicted to take.
struct Cost {
  double states = 0;
  double core_seconds = 0;  ///< On one core of the `cpu` back end.
  double bytes = 0;         ///< On two threads.
  double thread_bytes = 0;  ///< More for each further thread.
  double device_bytes = 0;  ///< With this much, the backward pass never leaves the device.
  double disk_bytes = 0;    ///< In a workdir.
  double store_bytes = 0;   ///< In a store.
  double band_bytes = 0;    ///< Of a table: the part of `bytes` that ranks or bands divide.
  double bus_bytes = 0;     ///< Copied between host and device, if the run fits the device.

  [[nodiscard]] double bytes_on(unsigned threads) const {
    return bytes + thread_bytes * (threads - 2.0);
  }

  /// On each of several ranks, which also hold a table's mail, or the children that they fetch.
  [[nodiscard]] double bytes_on(unsigned threads, unsigned ranks) const {
    constexpr double kEachRank = 12 << 20;
    constexpr double kWithMail = 1.1;
    constexpr double kWithFetched = 1.5;
    if (ranks == 1) return bytes_on(threads);
    if (band_bytes > 0) return bytes_on(threads) - band_bytes * (1 - kWithMail / ranks) + kEachRank;
    return kWithFetched * bytes / ranks + thread_bytes * threads + kEachRank;
  }

  /// Ranks copy values to each other, where one process reads them in place.
  [[nodiscard]] double seconds_on(unsigned threads, unsigned ranks) const {
    const double with_copies = band_bytes > 0 ? 1.3 : 2;
    return core_seconds / threads * (ranks == 1 ? 1 : with_copies / ranks);
  }
};

/// The lesser is the better: the fastest of those that fit the memory, or else the smallest. With a
/// workdir all fit, but the disk slows them down.
inline std::pair<bool, double> rank(const Cost& cost, const Options& options) {
  constexpr double kThroughDisk = 3;
  if (cost.bytes <= static_cast<double>(options.memory)) return {false, cost.core_seconds};
  if (!options.workdir.empty()) return {false, kThroughDisk * cost.core_seconds};
  return {true, cost.bytes};
}

/// A value, or a lower bound on it.
struct Bound {
  unsigned value = 0;
  bool exact = false;
};

struct Answer {
  Bound root;
  /// Bounds after moves, which hold wherever the move is legal and completes no cell.
  std::vector<std::pair<Move, Bound>> children;
  RunReport run;
};

}  // namespace cycles::detail
