#include "runtime/parallel.hpp"

#include <atomic>
#include <thread>

#include "support/support.hpp"

namespace cycles::detail {
namespace {

TEST(ParallelLoops, FinishTheirWorkThoughALoopAroundThemHasFailed) {
  std::atomic<bool> started = false;
  std::atomic<u64> done = 0;
  const auto task = [&](u64 index) {
    if (index == 0) {
      started.wait(false);
      throw LimitError("full");
    }
    started = true;
    started.notify_all();
    parallel_tasks(200, [&](u64 /*inner*/) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
      ++done;
    });
  };
  with_threads(2, [&] { EXPECT_THROW(parallel_tasks(2, task), LimitError); });
  EXPECT_EQ(done, 200);
}

}  // namespace
}  // namespace cycles::detail
