// Host memory that counts against the budget. Everything that grows with the game is allocated
// here, so that a job too large ends with LimitError and not with a kill by the system.
#pragma once

#include <algorithm>
#include <atomic>
#include <span>
#include <type_traits>
#include <utility>

#include "base/portable.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail {

struct OverBudget : LimitError {
  using LimitError::LimitError;
};

class MemoryBudget {
 public:
  explicit MemoryBudget(u64 limit) : limit_(limit) {}

  /// Throws LimitError, and takes nothing, if the budget would be passed.
  void take(u64 bytes);
  void give_back(u64 bytes) { used_ -= bytes; }
  /// Throws LimitError unless this many more bytes are free.
  void require(u64 bytes) const;

  [[nodiscard]] u64 limit() const { return limit_; }
  [[nodiscard]] u64 used() const { return used_; }
  [[nodiscard]] u64 free() const { return limit_ - std::min(limit_, used()); }
  [[nodiscard]] u64 peak() const { return peak_; }

 private:
  u64 limit_;
  std::atomic<u64> used_ = 0;
  std::atomic<u64> peak_ = 0;
};

/// A share of the budget for memory that something else allocates.
class Reservation {
 public:
  explicit Reservation(MemoryBudget& budget) : budget_(&budget) {}
  Reservation(Reservation&& other) noexcept
      : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
  Reservation& operator=(Reservation&&) = delete;
  ~Reservation() { budget_->give_back(bytes_); }

  void grow_to(u64 bytes) {
    if (bytes <= bytes_) return;
    budget_->take(bytes - bytes_);
    bytes_ = bytes;
  }

 private:
  MemoryBudget* budget_;
  u64 bytes_ = 0;
};

/// Cache-line aligned. Large pieces are mapped, in huge pages, and go straight back to the system.
void* allocate(MemoryBudget& budget, u64 bytes);
void deallocate(MemoryBudget& budget, void* data, u64 bytes) noexcept;
/// Changes the size of a large piece and keeps its pages, since the system must clear new ones.
/// Returns null, and leaves the piece as it is, if either size is too small for that to pay.
void* reallocate(MemoryBudget& budget, void* data, u64 bytes, u64 new_bytes);

/// An array of fixed size whose items start out unset.
template <class T>
class HostArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  HostArray() = default;
  HostArray(MemoryBudget& budget, u64 size)
      : budget_(&budget), data_(static_cast<T*>(allocate(budget, size * sizeof(T)))), size_(size) {}
  HostArray(MemoryBudget& budget, std::span<const T> items) : HostArray(budget, items.size()) {
    std::ranges::copy(items, data_);
  }
  HostArray(HostArray&& other) noexcept { swap(other); }
  HostArray& operator=(HostArray&& other) noexcept {
    HostArray(std::move(other)).swap(*this);
    return *this;
  }
  ~HostArray() {
    if (data_ != nullptr) deallocate(*budget_, data_, size_ * sizeof(T));
  }

  /// Gives the array another size. Its items may be lost.
  void remake(MemoryBudget& budget, u64 size) {
    if (void* const moved = reallocate(budget, data_, size_ * sizeof(T), size * sizeof(T))) {
      data_ = static_cast<T*>(moved);
      size_ = size;
      return;
    }
    *this = {};
    *this = HostArray(budget, size);
  }
  /// For scratch space: makes room for this many items, and may lose the present ones.
  void make_room(MemoryBudget& budget, u64 size) {
    if (size > size_) remake(budget, size);
  }

  [[nodiscard]] Span<T> span() { return {data_, size_}; }
  [[nodiscard]] T* data() { return data_; }
  [[nodiscard]] const T* data() const { return data_; }
  [[nodiscard]] u64 size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  [[nodiscard]] const T* begin() const { return data_; }
  [[nodiscard]] const T* end() const { return data_ + size_; }
  T& operator[](u64 index) { return Span<T>{data_, size_}[index]; }
  const T& operator[](u64 index) const { return Span<const T>{data_, size_}[index]; }

 private:
  void swap(HostArray& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

  MemoryBudget* budget_ = nullptr;
  T* data_ = nullptr;
  u64 size_ = 0;
};

}  // namespace cycles::detail
