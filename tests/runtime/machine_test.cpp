#include "runtime/machine.hpp"

#include <numeric>

#include "support/program.hpp"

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

TEST(Machine, LeavesOutWhatAVersion2CgroupUsesButForItsCaches) {
  const TempFolder root;
  root.write("proc/meminfo", "MemAvailable: 8000 kB\n");
  root.write("proc/self/cgroup", "0::/job/step\n");
  root.write("sys/fs/cgroup/job/step/memory.max", "7000\n");
  root.write("sys/fs/cgroup/job/step/memory.current", "100\n");
  root.write("sys/fs/cgroup/job/memory.max", "9000\n");
  root.write("sys/fs/cgroup/job/memory.current", "8900\n");
  root.write("sys/fs/cgroup/job/memory.stat",
             "anon 3000\nfile 5800\nshmem 800\ninactive_file 4000\nactive_file 1000\n"
             "slab_reclaimable 100\n");
  EXPECT_EQ(detail::usable_memory(root.path()), 9000 - 3000 - 800);
  root.write("sys/fs/cgroup/job/memory.high", "3500\n");
  EXPECT_EQ(detail::usable_memory(root.path()), 0);
}

TEST(Machine, LeavesOutWhatAVersion1CgroupAndItsChildrenUse) {
  const TempFolder root;
  root.write("proc/meminfo", "MemAvailable: 8000 kB\n");
  root.write("proc/self/cgroup", "4:memory:/job\n");
  root.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "6000\n");
  root.write("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "5000\n");
  root.write("sys/fs/cgroup/memory/job/memory.stat",
             "inactive_file 7\ntotal_rss 2000\ntotal_inactive_file 2500\ntotal_active_file 500\n");
  EXPECT_EQ(detail::usable_memory(root.path()), 6000 - 2000);
}

TEST(Machine, HasTheCoresThatNprocCounts) {
  const std::vector<unsigned> mask = detail::affinity_mask();
  EXPECT_EQ(std::reduce(mask.begin(), mask.end()),
            std::stoul(run_shell("env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc").out));
}

TEST(Machine, SplitsACoreAmongTheProcessesThatMayRunOnIt) {
  using Cores = std::vector<unsigned>;
  const Cores mask{1, 1, 1, 1, 0, 0, 0, 0};
  EXPECT_EQ(detail::share_of_cores(mask, Cores{1, 1, 1, 1, 1, 1, 1, 1}), 4);
  EXPECT_EQ(detail::share_of_cores(mask, Cores{2, 2, 2, 2, 0, 0, 0, 0}), 2);
  EXPECT_EQ(detail::share_of_cores(mask, Cores{1, 1, 2, 2, 1, 1, 0, 0}), 3);
  EXPECT_EQ(detail::share_of_cores(mask, Cores{9, 9, 9, 9, 0, 0, 0, 0}), 1);
  EXPECT_EQ(detail::share_of_cores(Cores(12, 1), Cores(12, 6)), 2);
}

TEST(Machine, FindsAnNvidiaCardOnTheBusOrByItsDriver) {
  const auto with_pci = [](const char* vendor, const char* kind) {
    const TempFolder root;
    root.write("dev/nvidiactl", "");
    root.write("sys/bus/pci/devices/0000:3b:00.0/vendor", vendor);
    root.write("sys/bus/pci/devices/0000:3b:00.0/class", kind);
    return detail::has_nvidia_card(root.path());
  };
  EXPECT_TRUE(with_pci("0x10de\n", "0x030200\n"));
  EXPECT_FALSE(with_pci("0x10de\n", "0x068000\n"));  // A bridge.
  EXPECT_FALSE(with_pci("0x8086\n", "0x030000\n"));
  const TempFolder container;
  EXPECT_FALSE(detail::has_nvidia_card(container.path()));
  container.write("dev/nvidia3", "");
  EXPECT_TRUE(detail::has_nvidia_card(container.path()));
}

}  // namespace
}  // namespace cycles::test
