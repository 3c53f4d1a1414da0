#include "runtime/memory.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <cstdlib>

#include "base/message.hpp"
#include "cycles/units.hpp"

namespace cycles::detail {
namespace {

constexpr u64 kCacheLine = 64;

bool is_mapped([[maybe_unused]] u64 bytes) {
#if defined(__SANITIZE_ADDRESS__) || defined(__EMSCRIPTEN__)
  return false;  // The sanitizer guards only the heap, and WebAssembly has nothing else.
#else
  return bytes >= (u64{1} << 18);
#endif
}

/// From this size on a piece is mapped in whole huge pages, which survive a move.
constexpr u64 kLargeBytes = 16 << 20;

u64 mapped_bytes(u64 bytes) { return bytes < kLargeBytes ? bytes : round_up(bytes, 2 << 20); }

[[noreturn]] void over_budget(u64 needed, u64 limit) {
  throw OverBudget(
      message("this needs at least {} of memory, and the budget is {}; give more `memory`",
              format_bytes(needed), format_bytes(limit)));
}

}  // namespace

void MemoryBudget::take(u64 bytes) {
  const u64 used = used_ += bytes;
  if (used > limit_) {
    used_ -= bytes;
    over_budget(used, limit_);
  }
  for (u64 peak = peak_; peak < used && !peak_.compare_exchange_weak(peak, used);) {
  }
}

void MemoryBudget::require(u64 bytes) const {
  if (bytes > free()) over_budget(used() + bytes, limit_);
}

void* allocate(MemoryBudget& budget, u64 bytes) {
  if (bytes == 0) return nullptr;
  budget.take(bytes);
  void* data = nullptr;
  if (is_mapped(bytes)) {
    data = mmap(nullptr, mapped_bytes(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
                -1, 0);
    if (data == MAP_FAILED) data = nullptr;
    // Only a hint, so it may fail.
    if (data != nullptr) madvise(data, mapped_bytes(bytes), MADV_HUGEPAGE);
  } else if (posix_memalign(&data, kCacheLine, bytes) != 0) {
    data = nullptr;
  }
  if (data == nullptr) {
    budget.give_back(bytes);
    throw LimitError(fmt::format("the system gives no more memory, with {} in use",
                                 format_bytes(budget.used())));
  }
  return data;
}

void* reallocate(MemoryBudget& budget, void* data, u64 bytes, u64 new_bytes) {
  const auto [less, more] = std::minmax(bytes, new_bytes);
  if (less < kLargeBytes || !is_mapped(less)) return nullptr;
  budget.take(more - bytes);
  void* const moved = mremap(data, mapped_bytes(bytes), mapped_bytes(new_bytes), MREMAP_MAYMOVE);
  budget.give_back(more - (moved == MAP_FAILED ? bytes : new_bytes));
  return moved == MAP_FAILED ? nullptr : moved;
}

void deallocate(MemoryBudget& budget, void* data, u64 bytes) noexcept {
  if (is_mapped(bytes)) {
    munmap(data, mapped_bytes(bytes));
  } else {
    std::free(data);
  }
  budget.give_back(bytes);
}

}  // namespace cycles::detail
