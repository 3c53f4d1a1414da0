// The twin of system_cuda.cuh on Thrust's TBB system, where the "device" is part of host memory.
#pragma once

#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/system/tbb/execution_policy.h>

#include <cstring>
#include <functional>
#include <vector>

#include "methods/placement.hpp"
#include "runtime/memory.hpp"

#define CYCLES_BACKEND thrust_host
#define CYCLES_KERNEL inline

namespace cycles::detail::thrust_host::system {

inline u64 default_capacity(const MemoryBudget& host) { return host.free() / 2; }

inline void* allocate(MemoryBudget& host, u64 bytes) { return detail::allocate(host, bytes); }

[[nodiscard]] inline bool deallocate(MemoryBudget& host, void* data, u64 bytes) noexcept {
  detail::deallocate(host, data, bytes);
  return true;
}

inline void wait() {}

inline void copy_in(void* device, const void* host, u64 bytes) { std::memcpy(device, host, bytes); }
inline void copy_out(void* host, const void* device, u64 bytes) {
  std::memcpy(host, device, bytes);
  if (spoil_copy) spoil_copy({static_cast<std::byte*>(host), bytes}, false);
}

class Pinned {
 public:
  Pinned(MemoryBudget& host, u64 words) : words_(host, words) {}
  std::span<u64> words() { return words_; }
  static void pin() {}

 private:
  HostArray<u64> words_;
};

struct CopyStream {
  static void copy_in(void* device, const void* host, u64 bytes) {
    std::memcpy(device, host, bytes);
  }
  static void copy_out(void* host, const void* device, u64 bytes) {
    std::memcpy(host, device, bytes);
    if (spoil_copy) spoil_copy({static_cast<std::byte*>(host), bytes}, true);
  }
  static void meet_kernels() {}
  static void wait() {}
};

template <class Allocator>
auto policy(Allocator& allocator) {
  return thrust::tbb::par(allocator);
}

/// The parallel `unique` of Thrust 1.17's host systems reads the item before its range, which
/// faults when the range starts a mapped page. The sequential one does not, and needs no copy.
template <class Allocator>
auto unique_policy(Allocator& /*allocator*/) {
  return thrust::seq;
}

/// Thrust's host radix sort does not take 128-bit keys; a comparator of our own avoids it.
template <class Key>
struct Less {
  bool operator()(const Key& a, const Key& b) const { return a < b; }
};

template <class Body>
void run_items(u64 count, Body body) {
  thrust::for_each_n(thrust::tbb::par, thrust::counting_iterator<u64>(0), count, body);
}

struct Team {
  u32 x;
  u32 y;
  u32* scratch;

  /// Runs backwards, so that work that wrongly relies on its order fails here as on a GPU.
  template <u32 kCount, class Work>
  void for_each(Work work) const {
    for (u32 i = kCount; i-- > 0;) work(i);
  }
  static void sync() {}
};

template <u64 kWords, class Body>
void run_teams(u32 across, u32 down, Body body) {
  run_items(u64{across} * down, [&](u64 team) {
    // Shared memory does not start out as zeros.
    std::vector<u32> scratch(kWords, 0xa5a5a5a5);
    body(Team{static_cast<u32>(team % across), static_cast<u32>(team / across), scratch.data()});
  });
}

}  // namespace cycles::detail::thrust_host::system
