// The options of one call, with what another thread needs to watch the call and to stop it.
#pragma once

#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

#include "cycles/options.hpp"

namespace cycles::python {

/// The library never calls Python for progress, so its threads do not wait for the GIL.
class Job {
 public:
  struct Status {
    std::string what = "Working";
    double done = 0;
    double total = 0;  ///< 0 if unknown.
  };

  explicit Job(Options given) : options(std::move(given)) {
    options.stop = &stop_;
    options.on_progress = [this](const Progress& progress) {
      report({progress.phase == Phase::forward ? "Listing states" : "Finding values",
              static_cast<double>(progress.done), static_cast<double>(progress.total)});
    };
    options.on_note = [this](const std::string& note) {
      const std::scoped_lock lock(mutex_);
      notes_.push_back(note);
    };
  }

  void stop() { stop_ = true; }

  void report(Status status) {
    const std::scoped_lock lock(mutex_);
    status_ = std::move(status);
  }

  Status status() {
    const std::scoped_lock lock(mutex_);
    return status_;
  }

  std::vector<std::string> take_notes() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(notes_, {});
  }

  Options options;

 private:
  std::atomic<bool> stop_ = false;
  std::mutex mutex_;
  Status status_;
  std::vector<std::string> notes_;
};

}  // namespace cycles::python
