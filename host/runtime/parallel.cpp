#include "runtime/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <optional>

namespace cycles::detail {

void with_threads(unsigned threads, const std::function<void()>& work) {
  std::optional<tbb::global_control> more_than_cores;
  if (static_cast<int>(threads) > tbb::info::default_concurrency()) {
    more_than_cores.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  tbb::task_arena(static_cast<int>(threads)).execute(work);
}

unsigned thread_count() { return static_cast<unsigned>(tbb::this_task_arena::max_concurrency()); }

unsigned thread_index() {
  return static_cast<unsigned>(std::max(0, tbb::this_task_arena::current_thread_index()));
}

void parallel_tasks(u64 count, const std::function<void(u64)>& task) {
  const u64 workers = std::min<u64>(count, thread_count());
  if (workers <= 1) {
    for (u64 index = 0; index < count; ++index) task(index);
    return;
  }
  std::atomic<u64> next = 0;
  const auto work = [&] {
    for (u64 index = next++; index < count && !tbb::is_current_task_group_canceling();
         index = next++) {
      task(index);
    }
  };
  // Or an exception in an outer loop would make this one return as if it had finished.
  tbb::task_group_context own(tbb::task_group_context::isolated);
  tbb::task_group group(own);
  for (u64 worker = 1; worker < workers; ++worker) group.run(work);
  group.run_and_wait(work);
}

}  // namespace cycles::detail
