#include "base/sort.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/simd/sort.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

namespace cycles::detail::HWY_NAMESPACE {

bool has_vectors() { return HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128; }

}  // namespace cycles::detail::HWY_NAMESPACE

#if HWY_ONCE
namespace cycles::detail {
namespace {

HWY_EXPORT(has_vectors);

template <class Lane, class Key>
void sort_as(std::span<Key> keys) {
  static_assert(std::endian::native == std::endian::little && alignof(Key) == alignof(Lane));
  // With no vectors at all, vqsort aborts on 128-bit keys. The page has only Highway's headers.
  if constexpr (!HWY_ARCH_WASM) {
    if (keys.size() > 1 && HWY_DYNAMIC_DISPATCH(has_vectors)()) {
      thread_local const hwy::Sorter sorter;
      return sorter(reinterpret_cast<Lane*>(keys.data()), keys.size(), hwy::SortAscending());
    }
  }
  std::sort(keys.begin(), keys.end());
}

}  // namespace

void sort(std::span<u64> keys) { sort_as<u64>(keys); }
void sort(std::span<u128> keys) { sort_as<hwy::uint128_t>(keys); }
void sort(std::span<u256> keys) { std::sort(keys.begin(), keys.end()); }
void sort(std::span<u512> keys) { std::sort(keys.begin(), keys.end()); }

}  // namespace cycles::detail
#endif
