// All that only nvcc sees: allocation, copies and the launch of teams. system_host.hpp is its twin.
#pragma once

#include <cuda_runtime.h>
#include <thrust/system/cuda/execution_policy.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>

#include "base/memory.hpp"
#include "engine/placement.hpp"

#define CYCLES_BACKEND cuda
#define CYCLES_KERNEL __device__ __forceinline__

namespace cycles::detail::cuda::system {

inline void check(cudaError_t status, const char* call) {
  if (status == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());  // Or Thrust would report it again as its own.
  const std::string message = std::string(call) + ": " + cudaGetErrorString(status);
  if (status != cudaErrorMemoryAllocation) throw std::runtime_error(message);
  throw DeviceFull(message + " on the GPU; give a lower budget for its memory");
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

/// Host memory that a CopyStream can reach. Pinning is slow, so it waits for the first use.
class Pinned {
 public:
  Pinned(MemoryBudget& host, u64 words) : reserved_(host), size_(words) {
    reserved_.grow_to(words * sizeof(u64));
  }

  std::span<u64> words() {
    if (!data_ && size_ > 0) {
      use_chosen_device();
      void* data = nullptr;
      check(cudaMallocHost(&data, size_ * sizeof(u64)), "cudaMallocHost");
      data_.reset(data);
    }
    return {static_cast<u64*>(data_.get()), size_};
  }

 private:
  Reservation reserved_;
  u64 size_;
  std::unique_ptr<void, decltype(&cudaFreeHost)> data_{nullptr, cudaFreeHost};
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

/// Thrust's radix sort needs the default comparison.
template <class Key>
using Less = thrust::less<Key>;

/// A thread block, with scratch words that all its threads share.
struct Team {
  u64 index;
  u32* scratch;

  /// Runs `work(i)` for each i in any order, and waits for all.
  template <class Work>
  CYCLES_KERNEL void for_each(u32 count, Work work) const {
    for (u32 i = threadIdx.x; i < count; i += blockDim.x) work(i);
    __syncthreads();
  }
};

inline constexpr unsigned kTeamThreads = 512;

/// Every card has this much shared memory for a block.
inline constexpr u64 kMostScratchBytes = 48 << 10;

template <class Body>
__global__ void __launch_bounds__(kTeamThreads, 2) team_kernel(Body body, u64 teams) {
  extern __shared__ u32 scratch[];  // NOLINT(modernize-avoid-c-arrays)
  for (u64 team = blockIdx.x; team < teams; team += gridDim.x) body(Team{team, scratch});
}

template <u64 kWords, class Body>
void run_teams(u64 teams, Body body) {
  use_chosen_device();
  static_assert(kWords * sizeof(u32) <= kMostScratchBytes);
  const auto blocks = static_cast<unsigned>(std::min<u64>(teams, u64{1} << 30));
  team_kernel<<<blocks, kTeamThreads, kWords * sizeof(u32)>>>(body, teams);
  check(cudaGetLastError(), "the launch of a kernel");
}

}  // namespace cycles::detail::cuda::system
