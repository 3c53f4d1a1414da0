#include "runtime/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <string>
#include <system_error>

namespace cycles::detail {
namespace {

namespace fs = std::filesystem;

/// The process's cgroup folders for a controller, with their parents, whose limits bind it too.
std::vector<fs::path> cgroup_folders(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream list(root / "proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(list, id, ':') &&
                                          std::getline(list, controllers, ':') &&
                                          std::getline(list, path);) {
    const bool version_one =
        ("," + controllers + ",").find("," + controller + ",") != std::string::npos;
    if (!version_one && !controllers.empty()) continue;
    fs::path folder = root / "sys/fs/cgroup" / (version_one ? controller : "");
    folders.push_back(folder);
    for (const fs::path& step : fs::path(path).relative_path()) folders.push_back(folder /= step);
  }
  return folders;
}

std::optional<u64> number_in(const fs::path& file) {
  u64 number = 0;
  return std::ifstream(file) >> number ? std::optional(number) : std::nullopt;
}

/// The sum of the numbers that follow these words in a file, if it has any of them.
std::optional<u64> sum_after(const fs::path& file, std::span<const std::string_view> keys) {
  std::optional<u64> sum;
  std::ifstream in(file);
  for (std::string word; in >> word;) {
    if (u64 number = 0; std::ranges::count(keys, word) > 0 && in >> number)
      sum = sum.value_or(0) + number;
  }
  return sum;
}

std::optional<u64> kibibytes_after(const fs::path& file, std::string_view key) {
  return sum_after(file, {&key, 1});
}

u64 free_memory(const fs::path& root) {
  if (const auto free = kibibytes_after(root / "proc/meminfo", "MemAvailable:"))
    return *free * 1024;
  return static_cast<u64>(sysconf(_SC_PHYS_PAGES)) * static_cast<u64>(sysconf(_SC_PAGESIZE));
}

u64 less_or_zero(u64 whole, u64 part) { return whole - std::min(whole, part); }

/// What one version of cgroups calls a limit, what is charged to it, and the lines of memory.stat
/// that can be reclaimed. Those are not "file" or "cache", which count files in tmpfs as well.
struct MemoryFiles {
  const char* limit;
  const char* usage;
  std::span<const std::string_view> caches;
};

constexpr std::array<std::string_view, 3> kCaches{"active_file", "inactive_file",
                                                  "slab_reclaimable"};
constexpr std::array<std::string_view, 2> kVersion1Caches{"total_active_file",
                                                          "total_inactive_file"};
constexpr std::array kMemoryFiles{
    MemoryFiles{"memory.max", "memory.current", kCaches},
    MemoryFiles{"memory.high", "memory.current", kCaches},
    MemoryFiles{"memory.limit_in_bytes", "memory.usage_in_bytes", kVersion1Caches}};

}  // namespace

u64 usable_memory(const fs::path& root) {
  u64 bytes = free_memory(root);
  for (const fs::path& folder : cgroup_folders(root, "memory")) {
    for (const MemoryFiles& files : kMemoryFiles) {
      const std::optional<u64> limit = number_in(folder / files.limit);
      if (!limit) continue;
      const u64 usage = number_in(folder / files.usage).value_or(0);
      if (less_or_zero(*limit, usage) >= bytes) continue;  // memory.stat is slow to read.
      const u64 caches = sum_after(folder / "memory.stat", files.caches).value_or(0);
      bytes = std::min(bytes, less_or_zero(*limit, less_or_zero(usage, caches)));
    }
  }
  return bytes;
}

u64 default_memory_budget() {
  u64 bytes = usable_memory();
  for (const auto& [resource, key] : {std::pair{RLIMIT_AS, "VmSize:"}, {RLIMIT_DATA, "VmData:"}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const u64 used = kibibytes_after("/proc/self/status", key).value_or(0) * 1024;
    bytes = std::min(bytes, less_or_zero(limit.rlim_cur, used));
  }
  constexpr u64 kProgram = u64{24} << 20;  // Code, stacks and small tables are not counted.
  // Never 0, which in the options means the default.
  return std::max({u64{1}, bytes / 2, less_or_zero(bytes, bytes / 10 + kProgram)});
}

std::optional<unsigned> cpu_quota(const fs::path& root) {
  std::optional<unsigned> cores;
  for (const fs::path& folder : cgroup_folders(root, "cpu")) {
    long long quota = 0;
    long long period = 0;
    if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
      std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
      std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    if (quota <= 0 || period <= 0) continue;
    const auto allowed = static_cast<unsigned>((quota + period - 1) / period);
    cores = std::min(cores.value_or(allowed), allowed);
  }
  return cores;
}

unsigned default_threads() {
#ifdef CYCLES_CORE_ONLY
  return 1;
#else
  static const unsigned threads = [] {
    const auto cores = static_cast<unsigned>(std::ranges::count(affinity_mask(), 1U));
    return std::min(cores, cpu_quota().value_or(cores));
  }();
  return threads;
#endif
}

std::vector<unsigned> affinity_mask() {
  std::vector<cpu_set_t> sets(1);
  const auto bytes = [&] { return sets.size() * sizeof(cpu_set_t); };
  // A set holds 1024 cores, and the call fails if the kernel's mask is longer.
  while (sched_getaffinity(0, bytes(), sets.data()) != 0) {
    if (errno != EINVAL)
      throw std::system_error(errno, std::generic_category(), "the affinity mask");
    sets.resize(2 * sets.size());
  }
  std::vector<unsigned> mask(sets.size() * CPU_SETSIZE);
  for (std::size_t core = 0; core < mask.size(); ++core)
    mask[core] = CPU_ISSET_S(core, bytes(), sets.data()) ? 1 : 0;
  return mask;
}

unsigned share_of_cores(std::span<const unsigned> mask, std::span<const unsigned> users) {
  double share = 1e-6;  // So that six sixths do not round down to nothing.
  for (std::size_t core = 0; core < mask.size(); ++core) {
    if (mask[core] != 0) share += 1.0 / users[core];
  }
  return std::max(1U, static_cast<unsigned>(share));
}

bool has_nvidia_card(const fs::path& root) {
  std::error_code absent;
  // Some containers are shown the driver's files, but not the PCI bus.
  for (const fs::directory_entry& entry : fs::directory_iterator(root / "dev", absent)) {
    const std::string name = entry.path().filename();
    if (name.starts_with("nvidia") && name.find_first_of("0123456789") == std::strlen("nvidia"))
      return true;
  }
  for (const fs::directory_entry& entry :
       fs::directory_iterator(root / "sys/bus/pci/devices", absent)) {
    std::string vendor;
    std::string kind;
    std::ifstream(entry.path() / "vendor") >> vendor;
    std::ifstream(entry.path() / "class") >> kind;
    if (vendor == "0x10de" && kind.starts_with("0x03")) return true;  // NVIDIA's; a display class.
  }
  return false;
}

}  // namespace cycles::detail
