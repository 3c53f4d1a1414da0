// The solver's loops over all threads. TBB stays behind this header, which keeps builds short.
#pragma once

#include <functional>

#include "base/portable.hpp"

namespace cycles::detail {

/// Runs `work` with this many threads at the service of the loops below and of Thrust.
void with_threads(unsigned threads, const std::function<void()>& work);

/// The threads that a loop would use, and which of them this is.
unsigned thread_count();
unsigned thread_index();

/// Calls `task` for 0 to count - 1, starting them in that order. Rethrows the first exception.
void parallel_tasks(u64 count, const std::function<void(u64)>& task);

/// Calls `task(first, count)` on consecutive ranges of at most `step` items.
inline void parallel_ranges(u64 items, u64 step, const std::function<void(u64, u64)>& task) {
  parallel_tasks(divide_up(items, step), [&](u64 range) {
    const u64 first = range * step;
    task(first, items - first < step ? items - first : step);
  });
}

}  // namespace cycles::detail
