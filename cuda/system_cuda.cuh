// All that only nvcc sees: allocation, copies and the launch of kernels. system_host.hpp is its
// twin.
#pragma once

#include <cuda_runtime.h>
#include <thrust/system/cuda/execution_policy.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>

#include "methods/placement.hpp"
#include "runtime/memory.hpp"

#define CYCLES_BACKEND cuda
#define CYCLES_KERNEL __device__ __forceinline__

namespace cycles::detail::cuda::system {

inline void check(cudaError_t status, const char* call) {
  if (status == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());  // Or Thrust would report it again as its own.
  const std::string message = std::string(call) + ": " + cudaGetErrorString(status);
  if (status != cudaErrorMemoryAllocation) throw DeviceFailed("the GPU failed in " + message);
  throw DeviceFull(message + " on the GPU, which another program may be using");
}

inline u64 default_capacity(const MemoryBudget& /*host*/) { return cuda::default_capacity(); }

/// Small pieces of device memory that outlast their run. A table or a test makes thousands of small
/// runs, and would otherwise spend its time in cudaMalloc and cudaFree.
class SmallPieces {
 public:
  /// Null if there is none of this size.
  void* take(u64 bytes) {
    const std::scoped_lock lock(mutex_);
    const auto piece = pieces_.find({current_device(), bytes});
    if (piece == pieces_.end()) return nullptr;
    held_ -= footprint(bytes);
    return pieces_.extract(piece).mapped();
  }

  bool keep(void* data, u64 bytes) {
    const std::scoped_lock lock(mutex_);
    if (bytes > kLargest || held_ + footprint(bytes) > kMostHeld) return false;
    held_ += footprint(bytes);
    pieces_.emplace(std::pair(current_device(), bytes), data);
    return true;
  }

  /// Frees them all, for when the card has no other room.
  void release() {
    const std::scoped_lock lock(mutex_);
    for (const auto& [size, data] : std::exchange(pieces_, {})) check(cudaFree(data), "cudaFree");
    held_ = 0;
  }

  [[nodiscard]] u64 held() const { return held_; }

 private:
  static constexpr u64 kLargest = 64 << 10;
  static constexpr u64 kMostHeld = 64 << 20;

  static u64 footprint(u64 bytes) { return round_up(bytes, 512); }
  static int current_device() {
    int device = 0;
    static_cast<void>(cudaGetDevice(&device));  // Its failure shows in the call that follows.
    return device;
  }

  std::multimap<std::pair<int, u64>, void*> pieces_;
  std::atomic<u64> held_ = 0;
  std::mutex mutex_;
};

inline SmallPieces small_pieces;

inline void* allocate(MemoryBudget& /*host*/, u64 bytes) {
  use_chosen_device();
  void* data = small_pieces.take(bytes);
  if (data != nullptr || cudaMalloc(&data, bytes) == cudaSuccess) return data;
  static_cast<void>(cudaGetLastError());
  small_pieces.release();
  check(cudaMalloc(&data, bytes), "cudaMalloc");
  return data;
}

/// Destructors call it, so a failure is returned, to be thrown at the next chance.
[[nodiscard]] inline bool deallocate(MemoryBudget& /*host*/, void* data, u64 bytes) noexcept {
  use_chosen_device();
  return small_pieces.keep(data, bytes) || cudaFree(data) == cudaSuccess;
}

inline void wait() {
  use_chosen_device();
  check(cudaDeviceSynchronize(), "a kernel");
}

inline void copy_in(void* device, const void* host, u64 bytes) {
  use_chosen_device();
  check(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice), "cudaMemcpy to the GPU");
}

inline void copy_out(void* host, const void* device, u64 bytes) {
  use_chosen_device();
  check(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost), "cudaMemcpy from the GPU");
}

/// Host memory for a CopyStream. Its copies run beside the kernels only once it is pinned.
class Pinned {
 public:
  Pinned(MemoryBudget& host, u64 words) : words_(host, words) {}

  std::span<u64> words() { return words_; }

  /// Pinning is slow, so it waits until the memory is sure to be used. If the system will not pin
  /// it, the copies are slower and still right.
  void pin() {
    use_chosen_device();
    if (words_.empty()) return;
    if (cudaHostRegister(words_.data(), words_.size() * sizeof(u64), 0) == cudaSuccess)
      pinned_.reset(words_.data());
    else
      static_cast<void>(cudaGetLastError());
  }

 private:
  HostArray<u64> words_;
  std::unique_ptr<void, decltype(&cudaHostUnregister)> pinned_{nullptr, cudaHostUnregister};
};

/// Copies that run beside the kernels.
class CopyStream {
 public:
  CopyStream() {
    use_chosen_device();
    check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "cudaStreamCreate");
    for (cudaEvent_t* const event : {&kernels_, &copies_})
      check(cudaEventCreateWithFlags(event, cudaEventDisableTiming), "cudaEventCreate");
  }
  CopyStream(const CopyStream&) = delete;
  CopyStream& operator=(const CopyStream&) = delete;
  /// Copies are left over only after an error, which is already on its way.
  ~CopyStream() {
    static_cast<void>(cudaStreamSynchronize(stream_));
    for (cudaEvent_t event : {kernels_, copies_}) static_cast<void>(cudaEventDestroy(event));
    static_cast<void>(cudaStreamDestroy(stream_));
  }

  void copy_in(void* device, const void* host, u64 bytes) {
    use_chosen_device();
    check(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, stream_), "cudaMemcpyAsync");
  }
  void copy_out(void* host, const void* device, u64 bytes) {
    use_chosen_device();
    check(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, stream_), "cudaMemcpyAsync");
  }

  /// Later copies wait for the kernels so far, and later kernels for the copies so far.
  void meet_kernels() {
    use_chosen_device();
    check(cudaEventRecord(kernels_, nullptr), "cudaEventRecord");
    check(cudaEventRecord(copies_, stream_), "cudaEventRecord");
    check(cudaStreamWaitEvent(stream_, kernels_), "cudaStreamWaitEvent");
    check(cudaStreamWaitEvent(nullptr, copies_), "cudaStreamWaitEvent");
  }
  void wait() { check(cudaStreamSynchronize(stream_), "a kernel or a copy"); }

 private:
  cudaStream_t stream_ = nullptr;
  cudaEvent_t kernels_ = nullptr;
  cudaEvent_t copies_ = nullptr;
};

/// All other work goes to one stream in order, so the host need wait only when it copies.
template <class Allocator>
auto policy(Allocator& allocator) {
  use_chosen_device();
  return thrust::cuda::par_nosync(allocator);
}

template <class Allocator>
auto unique_policy(Allocator& allocator) {
  return policy(allocator);
}

/// The default comparison gets Thrust's radix sort. On wider keys that makes as many passes as its
/// merge sort, and spills registers.
template <class Key>
struct MergeLess {
  CYCLES_KERNEL bool operator()(const Key& a, const Key& b) const { return a < b; }
};
template <class Key>
using Less = std::conditional_t<sizeof(Key) <= sizeof(u64), thrust::less<Key>, MergeLess<Key>>;

inline constexpr u32 kTeamThreads = 256;

/// It names no bounds, so the compiler takes all the registers that it needs and spills none.
template <class Body>
__global__ void item_kernel(Body body, u64 count) {
  const u64 i = u64{blockIdx.x} * kTeamThreads + threadIdx.x;
  if (i < count) body(i);
}

template <class Body>
void run_items(u64 count, Body body) {
  use_chosen_device();
  item_kernel<<<static_cast<u32>(divide_up(count, kTeamThreads)), kTeamThreads>>>(body, count);
  check(cudaGetLastError(), "the launch of a kernel");
}

/// A thread block at a place in a grid, with scratch words that all its threads share.
struct Team {
  u32 x;
  u32 y;
  u32* scratch;

  /// Runs `work(i)` for each i below kCount, in any order.
  template <u32 kCount, class Work>
  CYCLES_KERNEL void for_each(Work work) const {
    static_assert(kCount % kTeamThreads == 0);
    CYCLES_UNROLL(1)
    for (u32 first = 0; first < kCount; first += kTeamThreads) work(first + threadIdx.x);
  }
  /// Waits for all the work so far.
  CYCLES_KERNEL static void sync() { __syncthreads(); }
};

/// Every card has this much shared memory for a block.
inline constexpr u64 kMostScratchBytes = 48 << 10;
/// On a multiprocessor. Five were the quickest on an H100, and a T4 has threads for only four.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
inline constexpr u32 kTeamsAtOnce = 5;
#else
inline constexpr u32 kTeamsAtOnce = 4;
#endif

template <class Body>
__global__ void __launch_bounds__(kTeamThreads, kTeamsAtOnce) team_kernel(Body body, u32 first_y) {
  extern __shared__ u32 scratch[];  // NOLINT(modernize-avoid-c-arrays)
  body(Team{blockIdx.x, first_y + blockIdx.y, scratch});
}

template <u64 kWords, class Body>
void run_teams(u32 across, u32 down, Body body) {
  constexpr u32 kMostDown = 65535;
  constexpr u64 kBytes = kWords * sizeof(u32);
  static_assert(kBytes <= kMostScratchBytes);
  use_chosen_device();
  for (u32 first = 0; first < down; first += kMostDown) {
    const dim3 grid(across, std::min(kMostDown, down - first));
    team_kernel<<<grid, kTeamThreads, kBytes>>>(body, first);
    check(cudaGetLastError(), "the launch of a kernel");
  }
}

}  // namespace cycles::detail::cuda::system
