// A store named where a board is expected.
#pragma once

#include <filesystem>

#include "cycles/load.hpp"

namespace cycles::detail {

bool is_workdir(const std::filesystem::path& folder);

/// Throws InputError if the workdir holds no finished store.
Loaded load_store(const std::filesystem::path& folder);

}  // namespace cycles::detail
