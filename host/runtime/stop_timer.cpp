#include "runtime/stop_timer.hpp"

#include "runtime/context.hpp"

namespace cycles::detail {

StopTimer::StopTimer(const Options& options) : given_(options.stop) {
  if (!options.time_limit) return;
  thread_ = std::jthread([this, limit = *options.time_limit + kSecondsForAFirstStep,
                          watch = Stopwatch()](const std::stop_token& done) {
    while (!done.stop_requested() && watch.seconds() < limit && (given_ == nullptr || !*given_))
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    raised_ = true;
  });
}

}  // namespace cycles::detail
