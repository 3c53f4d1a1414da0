// Progress on standard error: a bar on a terminal, and a plain line now and then in a log.
#pragma once

#include <algorithm>
#include <cstdio>
#include <string_view>

#include "cycles/pairing.hpp"
#include "cycles/theorem.hpp"
#include "runtime/stopwatch.hpp"

namespace cycles::cli {

// All that goes to standard error, as plain lines or as JSON lines.

void log_as_json();

/// `kind` is "note", "error" or "stopped". It wipes a progress bar first.
void log_line(std::string_view kind, std::string_view message);

/// Draws over the last bar, on a terminal. An empty one wipes it.
void draw_bar(std::string_view bar);

/// The seconds to the next line in a log, which should be short even after a day's run.
inline double report_interval(double seconds_so_far) {
  return std::clamp(seconds_so_far / 4, 5.0, 600.0);
}

/// Wipes the bar at the end of its life.
struct BarOwner {
  BarOwner() = default;
  BarOwner(const BarOwner&) = delete;
  BarOwner& operator=(const BarOwner&) = delete;
  ~BarOwner() { draw_bar({}); }
};

class ProgressMeter : BarOwner {
 public:
  ProgressMeter();
  void update(const Progress& progress);

 private:
  bool terminal_;
  Progress last_;
  detail::Stopwatch since_start_;
  detail::Stopwatch in_phase_;
  double next_report_;
};

/// The same for a search for a strategy, or for a proof.
class SearchMeter : BarOwner {
 public:
  void update(const SearchProgress& progress);
  void update(const ProofProgress& progress);

 private:
  void show(const std::function<std::string()>& line);

  detail::Stopwatch since_start_;
  double last_report_ = 0;
};

}  // namespace cycles::cli
