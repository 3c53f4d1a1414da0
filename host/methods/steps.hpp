// A run goes in steps, and between two of them it may save, or stop. This decides which.
#pragma once

#include <functional>

#include "methods/run_store.hpp"

namespace cycles::detail {

class Steps {
 public:
  explicit Steps(RunStore& store, std::function<void()> prepare_save = {})
      : store_(store), prepare_save_(std::move(prepare_save)) {}

  /// Runs work that has steps in it. If that is stopped, throws Stopped, after a save if the store
  /// can.
  void run(const std::function<void()>& work);
  /// If one rank must save or stop, all do. A stage is a level, or a band of a table.
  void end_step(bool ends_stage);

 private:
  void save();
  bool is_time_to_save(bool ends_stage);

  RunStore& store_;
  std::function<void()> prepare_save_;
  Stopwatch since_save_;
  Stopwatch since_tidy_;
  double save_seconds_ = 0;
};

}  // namespace cycles::detail
