#include "base/machine.hpp"

#include <sys/resource.h>
#include <tbb/info.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <vector>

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

u64 free_memory(const fs::path& root) {
  std::ifstream info(root / "proc/meminfo");
  for (std::string word; info >> word;) {
    if (u64 kibibytes = 0; word == "MemAvailable:" && info >> kibibytes) return kibibytes * 1024;
  }
  return static_cast<u64>(sysconf(_SC_PHYS_PAGES)) * static_cast<u64>(sysconf(_SC_PAGESIZE));
}

}  // namespace

u64 usable_memory(const fs::path& root) {
  u64 bytes = free_memory(root);
  for (const fs::path& folder : cgroup_folders(root, "memory")) {
    for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
      if (u64 limit = 0; std::ifstream(folder / file) >> limit) bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

u64 default_memory_budget() {
  u64 bytes = usable_memory();
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0)
    bytes = std::min<u64>(bytes, limit.rlim_cur);
  constexpr u64 kProgram = u64{24} << 20;  // Code, stacks and small tables are not counted.
  return std::max(bytes / 2, bytes - std::min(bytes, bytes / 10 + kProgram));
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
  static const unsigned threads = [] {
    const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
    return std::min(cores, cpu_quota().value_or(cores));
  }();
  return threads;
}

}  // namespace cycles::detail
