// A time limit for work that is made of several solves, or of none.
#pragma once

#include <atomic>
#include <thread>

#include "cycles/options.hpp"

namespace cycles::detail {

/// A stop flag that is raised when that of the options is, and a moment after their time limit.
class StopTimer {
 public:
  explicit StopTimer(const Options& options);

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
