// What this process may use of the machine.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cycles/detail/portable.hpp"

namespace cycles::detail {

/// The least of the memory that is free and the room left in this process's cgroups, version 1 or
/// 2. Caches that the kernel would give up count as room. `root` stands for `/`.
u64 usable_memory(const std::filesystem::path& root = "/");

/// Most of usable_memory(), and of what is left under any limit on address space or data.
u64 default_memory_budget();

/// The cores' worth of time that this process's cgroups allow, if they set a quota.
std::optional<unsigned> cpu_quota(const std::filesystem::path& root = "/");

/// The cores in the affinity mask, within the quota.
unsigned default_threads();

}  // namespace cycles::detail
