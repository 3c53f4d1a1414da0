// What this process may use of the machine.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "base/portable.hpp"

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

/// For each core that the machine can have, 1 if this thread may run on it, and otherwise 0.
std::vector<unsigned> affinity_mask();

/// The threads for one of several processes on a machine. `users` is the sum of all their masks,
/// and each core is split equally among those that may run on it.
unsigned share_of_cores(std::span<const unsigned> mask, std::span<const unsigned> users);

/// Whether the machine has an NVIDIA GPU, with or without a driver that works.
bool has_nvidia_card(const std::filesystem::path& root = "/");

}  // namespace cycles::detail
