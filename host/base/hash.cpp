#include "base/hash.hpp"

#include <xxhash.h>

namespace cycles::detail {

u64 hash_bytes(std::span<const std::byte> bytes, u64 seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace cycles::detail
