// Device memory and what can be run on it.
//
// Host code holds device memory only as Remote, which it cannot look into. Kernels have no members,
// and take only numbers and Remotes, which the launch opens. So a host pointer cannot reach a
// kernel, nor a device pointer be read on the host, without a compile error under either compiler.
#pragma once

#include <thrust/functional.h>
#include <thrust/merge.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/system/system_error.h>
#include <thrust/unique.h>

#include <bit>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "cycles/units.hpp"
#include "methods/placement.hpp"
#include "runtime/context.hpp"
#include "runtime/stopwatch.hpp"

#ifdef __CUDACC__
#include "system_cuda.cuh"
#else
#include "system_host.hpp"
#endif

namespace cycles::detail::CYCLES_BACKEND {

class Device;

/// A view whose pointers are into device memory.
template <class View>
class Remote {
 public:
  Remote() = default;

 private:
  friend Device;
  template <class T>
  friend class DeviceArray;
  explicit Remote(const View& view) : view_(view) {}

  View view_{};
};

template <class T>
inline constexpr bool kIsRemote = false;
template <class View>
inline constexpr bool kIsRemote<Remote<View>> = true;

template <class T>
concept KernelArgument = std::is_arithmetic_v<T> || kIsRemote<T>;

template <class Kernel, class... Arguments>
concept Launchable = std::is_empty_v<Kernel> && (KernelArgument<Arguments> && ...);

/// A kernel with its opened arguments, as a launch and Thrust want it: one callable.
template <class Result, class Kernel, class... Views>
struct Call {
  template <class... Opened>
  CYCLES_KERNEL Result operator()(const Opened&... opened) const {
    return Kernel{}(opened...);
  }
};

template <class Result, class Kernel, class View, class... Rest>
struct Call<Result, Kernel, View, Rest...> {
  explicit Call(const View& view, const Rest&... more) : first(view), rest{more...} {}

  template <class... Opened>
  CYCLES_KERNEL Result operator()(const Opened&... opened) const {
    return rest(opened..., first);
  }

  View first;
  Call<Result, Kernel, Rest...> rest;
};

/// CUDA queues a copy of up to this much to the device, and does not wait for it.
inline constexpr u64 kShortCopyBytes = 64 << 10;

/// Device memory within `--gpu-memory`. It is also Thrust's allocator: a freed piece is kept for
/// the next call, since cudaMalloc is slow and Thrust asks for scratch space every time.
class DeviceMemory {
 public:
  using value_type = char;

  explicit DeviceMemory(Context& context)
      : host_(context.memory),
        copy_seconds_(context.copy_seconds),
        bytes_copied_(context.bytes_copied),
        capacity_(context.gpu_memory() != 0 ? context.gpu_memory()
                                            : system::default_capacity(context.memory)) {}
  DeviceMemory(const DeviceMemory&) = delete;
  DeviceMemory& operator=(const DeviceMemory&) = delete;
  ~DeviceMemory() {
    spare_.merge(lent_);
    drop_spare();
  }

  [[nodiscard]] u64 room() const { return capacity_ - used_; }

  char* allocate(std::ptrdiff_t size) {
    const std::scoped_lock lock(mutex_);
    auto bytes = std::max<u64>(1, static_cast<u64>(size));
    require(bytes);
    if (rounds_up && bytes < room() / 16) bytes = std::bit_ceil(bytes);
    // Only a close fit is used again, so that room() stays near the truth.
    for (auto piece = spare_.begin(); piece != spare_.end(); ++piece) {
      if (piece->second < bytes || piece->second > std::min(room(), bytes + bytes / 64)) continue;
      used_ += piece->second;
      return lent_.insert(spare_.extract(piece)).position->first;
    }
    if (held_ + bytes > capacity_ || spare_.size() > (rounds_up ? 256 : 16)) drop_spare();
    if (!healthy_) throw DeviceFailed("the GPU failed in cudaFree");
    auto* const data = static_cast<char*>(system::allocate(host_, bytes));
    lent_.emplace(data, bytes);
    held_ += bytes;
    used_ += bytes;
    return data;
  }

  void deallocate(char* data, std::size_t /*size*/) noexcept {
    const std::scoped_lock lock(mutex_);
    used_ -= spare_.insert(lent_.extract(data)).position->second;
  }

  void drop_spare() noexcept {
    for (const auto& [data, bytes] : spare_) {
      healthy_ = system::deallocate(host_, data, bytes) && healthy_;
      held_ -= bytes;
    }
    spare_.clear();
  }

  void count_copy(u64 bytes) { bytes_copied_ += bytes; }

  /// Runs a copy to or from the device, and counts its time. Kernels run ahead of the host, and a
  /// long copy would wait for them, so that wait comes before the clock starts.
  template <class Copy>
  void timed(u64 bytes, Copy copy) {
    if (bytes > kShortCopyBytes) system::wait();
    const Stopwatch watch;
    copy();
    copy_seconds_ += watch.seconds();
  }

  void require(u64 bytes) const {
    if (bytes <= room()) return;
    throw DeviceFull("this needs at least " + format_bytes(used_ + bytes) +
                     " of device memory, and the budget is " + format_bytes(capacity_));
  }

  /// For work that asks for pieces of ever new sizes, and makes no plan by room(). Small pieces
  /// then come in powers of two, so that nearly all can be used again.
  bool rounds_up = false;

 private:
  MemoryBudget& host_;
  double& copy_seconds_;
  u64& bytes_copied_;
  u64 capacity_;
  u64 used_ = 0;
  u64 held_ = 0;
  bool healthy_ = true;
  std::map<char*, u64> lent_;
  std::map<char*, u64> spare_;
  std::mutex mutex_;
};

template <class T>
class DeviceArray {
 public:
  DeviceArray() = default;
  DeviceArray(DeviceMemory& memory, u64 size)
      : data_(reinterpret_cast<T*>(memory.allocate(static_cast<std::ptrdiff_t>(size * sizeof(T)))),
              Free{&memory}),
        size_(size) {}
  DeviceArray(DeviceMemory& memory, std::span<const T> items) : DeviceArray(memory, items.size()) {
    write(0, items);
  }

  [[nodiscard]] u64 size() const { return size_; }

  [[nodiscard]] Remote<Span<T>> span(u64 first, u64 count) const {
    assert(first + count <= size_);
    return Remote<Span<T>>({data_.get() + first, count});
  }
  [[nodiscard]] Remote<Span<T>> span() const { return span(0, size_); }
  [[nodiscard]] Remote<Span<const T>> read_only() const {
    return Remote<Span<const T>>({data_.get(), size_});
  }

  void write(u64 first, std::span<const T> items) {
    assert(first + items.size() <= size_);
    if (items.empty()) return;
    memory().count_copy(items.size_bytes());
    memory().timed(items.size_bytes(),
                   [&] { system::copy_in(data_.get() + first, items.data(), items.size_bytes()); });
  }
  void read(u64 first, std::span<T> items) const {
    assert(first + items.size() <= size_);
    if (items.empty()) return;
    memory().count_copy(items.size_bytes());
    const auto copy = [&] {
      system::copy_out(items.data(), data_.get() + first, items.size_bytes());
    };
    // The time of a short read is all spent waiting for kernels.
    if (items.size_bytes() <= kShortCopyBytes) return copy();
    memory().timed(items.size_bytes(), copy);
  }
  /// The same two for pinned memory, without a wait.
  void write_on(system::CopyStream& stream, u64 first, std::span<const T> items) {
    assert(first + items.size() <= size_);
    memory().count_copy(items.size_bytes());
    if (!items.empty()) stream.copy_in(data_.get() + first, items.data(), items.size_bytes());
  }
  void read_on(system::CopyStream& stream, u64 first, std::span<T> items) const {
    assert(first + items.size() <= size_);
    memory().count_copy(items.size_bytes());
    if (!items.empty()) stream.copy_out(items.data(), data_.get() + first, items.size_bytes());
  }
  [[nodiscard]] T get(u64 index) const {
    T item{};
    read(index, std::span(&item, 1));
    return item;
  }

 private:
  struct Free {
    DeviceMemory* memory;
    void operator()(T* data) const { memory->deallocate(reinterpret_cast<char*>(data), 0); }
  };

  [[nodiscard]] DeviceMemory& memory() const { return *data_.get_deleter().memory; }

  std::unique_ptr<T, Free> data_{nullptr, Free{nullptr}};
  u64 size_ = 0;
};

class Device {
 public:
  /// Thrust counts some things in `int`, so no call is given more items than this.
  static constexpr u64 kMaxItems = u64{1} << 30;

  explicit Device(Context& context) : memory(context) {}

  /// Copies a game's or a block's tables, for as long as this Device lasts.
  template <class Tables>
  auto upload(const Tables& tables) {
    const auto view = tables.view([this](const auto& vector) {
      using Item = typename std::remove_cvref_t<decltype(vector)>::value_type;
      const auto& bytes = tables_.emplace_back(memory, std::as_bytes(std::span(vector)));
      return Span<const Item>{reinterpret_cast<const Item*>(open(bytes.span()).data),
                              vector.size()};
    });
    return Remote<std::remove_const_t<decltype(view)>>(view);
  }

  /// Runs `Kernel{}(i, arguments...)` for each i below `count`.
  template <class Kernel, class... Arguments>
    requires Launchable<Kernel, Arguments...>
  void for_each(u64 count, const Arguments&... arguments) {
    if (count > 0) system::run_items(count, bind<Kernel>(open(arguments)...));
  }

  /// Runs `Kernel{}(team, arguments...)` for each team of a grid, line after line. A team has
  /// `Kernel::kScratchWords`.
  template <class Kernel, class... Arguments>
    requires Launchable<Kernel, Arguments...>
  void for_each_team(u64 across, u64 down, const Arguments&... arguments) {
    if (std::max(across, down) > kMaxItems) throw std::logic_error("a grid is too large");
    if (across == 0) return;
    system::run_teams<Kernel::kScratchWords>(static_cast<u32>(across), static_cast<u32>(down),
                                             bind<Kernel>(open(arguments)...));
  }

  void exclusive_scan(const Remote<Span<u64>>& remote) {
    const Span<u64> counts = limited(remote);
    guarded([&] {
      thrust::exclusive_scan(system::policy(memory), counts.data, counts.data + counts.size,
                             counts.data, u64{0});
    });
  }

  /// Returns the number of distinct keys, which are then at the front.
  template <class Key>
  u64 sort_unique(const Remote<Span<Key>>& keys) {
    return sort_unique(limited(keys), thrust::equal_to<Key>{});
  }

  /// The same, where neighbours in sorted order are equal if `Same{}(a, b, arguments...)`.
  template <class Same, class Key, class... Arguments>
    requires Launchable<Same, Arguments...>
  u64 sort_unique_by(const Remote<Span<Key>>& keys, const Arguments&... arguments) {
    return sort_unique(limited(keys), bind<Same, bool>(open(arguments)...));
  }

  /// Merges two sorted ranges into the front of a third.
  template <class Key>
  void merge(const Remote<Span<Key>>& first, const Remote<Span<Key>>& second,
             const Remote<Span<Key>>& out) {
    const Span<Key> a = limited(first);
    const Span<Key> b = limited(second);
    assert(a.size + b.size <= open(out).size);
    guarded([&] {
      thrust::merge(system::policy(memory), a.data, a.data + a.size, b.data, b.data + b.size,
                    limited(out).data);
    });
  }

  /// A view whose members are these arrays, views and numbers, in order.
  template <class View, KernelArgument... Members>
  static Remote<View> combine(const Members&... members) {
    return Remote<View>(View{open(members)...});
  }

  DeviceMemory memory;

 private:
  template <class View>
  static const View& open(const Remote<View>& remote) {
    return remote.view_;
  }
  template <class Number>
    requires std::is_arithmetic_v<Number>
  static Number open(Number number) {
    return number;
  }

  template <class Kernel, class Result = void, class... Views>
  static Call<Result, Kernel, Views...> bind(const Views&... views) {
    return Call<Result, Kernel, Views...>{views...};
  }

  template <class Key, class Equal>
  u64 sort_unique(Span<Key> keys, Equal equal) {
    Key* end = keys.data + keys.size;
    guarded([&] {
      thrust::sort(system::policy(memory), keys.data, end, system::Less<Key>{});
      end = thrust::unique(system::unique_policy(memory), keys.data, end, equal);
    });
    return static_cast<u64>(end - keys.data);
  }

  /// Thrust reports a failing card by an exception of its own.
  template <class Work>
  static void guarded(Work work) {
    try {
      work();
    } catch (const thrust::system_error& error) {
      throw DeviceFailed(std::string("the GPU failed in ") + error.what());
    }
  }

  template <class T>
  static Span<T> limited(const Remote<Span<T>>& remote) {
    if (open(remote).size > kMaxItems) throw std::logic_error("a batch is too large for Thrust");
    return open(remote);
  }

  std::vector<DeviceArray<std::byte>> tables_;
};

}  // namespace cycles::detail::CYCLES_BACKEND
