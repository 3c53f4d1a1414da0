// When a run saves, and when it stops. Ranks that share a run take each step together.
#pragma once

#include <functional>

#include "solver/context.hpp"
#include "store/run_folder.hpp"

namespace cycles::detail {

class Pace {
 public:
  Pace(RunFolder& folder, Context& context) : folder_(folder), context_(context) {}

  /// Runs a phase. `flush` brings the folder's state up to date with what is in memory. Saves and
  /// throws Stopped when told to stop.
  void run(const std::function<void()>& work, std::function<void()> flush);

  /// Marks a step done, after which the work could be saved.
  void step();
  /// The same after a step that may have left packs to delete.
  void tidy_step();
  /// Gives up the step under way, if the run must stop.
  void poll() const;

 private:
  [[nodiscard]] bool on_any_rank(bool here) const;
  void save();

  RunFolder& folder_;
  Context& context_;
  std::function<void()> flush_;
  Stopwatch since_save_;
  double save_seconds_ = 0;
  bool stepped_ = false;
};

}  // namespace cycles::detail
