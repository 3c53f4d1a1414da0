#include "base/machine.hpp"

#include "support/support.hpp"

namespace cycles::test {
namespace {

TEST(Machine, WithNoLimitHasWhatIsFree) {
  const TempFolder root;
  root.write("proc/meminfo", "MemTotal: 9000 kB\nMemFree: 100 kB\nMemAvailable: 8000 kB\n");
  root.write("proc/self/cgroup", "0::/job\n");
  root.write("sys/fs/cgroup/job/memory.max", "max\n");
  root.write("sys/fs/cgroup/job/cpu.max", "max 100000\n");
  EXPECT_EQ(detail::usable_memory(root.path()), 8000 * 1024);
  EXPECT_EQ(detail::cpu_quota(root.path()), std::nullopt);
}

TEST(Machine, ObeysTheParentsOfAVersion2Cgroup) {
  const TempFolder root;
  root.write("proc/meminfo", "MemAvailable: 8000 kB\n");
  root.write("proc/self/cgroup", "0::/job/step\n");
  root.write("sys/fs/cgroup/job/memory.max", "5000\n");
  root.write("sys/fs/cgroup/job/step/memory.max", "7000\n");
  root.write("sys/fs/cgroup/job/cpu.max", "250000 100000\n");
  EXPECT_EQ(detail::usable_memory(root.path()), 5000);
  EXPECT_EQ(detail::cpu_quota(root.path()), 3);
}

TEST(Machine, ObeysAVersion1Cgroup) {
  const TempFolder root;
  root.write("proc/meminfo", "MemAvailable: 8000 kB\n");
  root.write("proc/self/cgroup", "5:cpuset:/other\n4:memory:/job\n3:cpu,cpuacct:/job\n");
  root.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "6000\n");
  root.write("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "200000\n");
  root.write("sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(detail::usable_memory(root.path()), 6000);
  EXPECT_EQ(detail::cpu_quota(root.path()), 2);
}

}  // namespace
}  // namespace cycles::test
