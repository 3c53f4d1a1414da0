// XXH3, for checksums and digests.
#pragma once

#include <cstddef>
#include <span>

#include "base/portable.hpp"

namespace cycles::detail {

u64 hash_bytes(std::span<const std::byte> bytes, u64 seed);

}  // namespace cycles::detail
