// A method bound to a run's folder, built from the recorded plan alone.
#pragma once

#include <memory>

#include "board/position_key.hpp"
#include "solver/backends.hpp"
#include "store/pace.hpp"

namespace cycles::detail {

class StoredMethod {
 public:
  virtual ~StoredMethod() = default;

  /// Fills in what the plan fixes.
  virtual void describe(RunReport& run) const = 0;
  virtual void forward(Placement placement, Pace& pace) = 0;
  virtual void backward(Placement placement, Pace& pace) = 0;
  virtual void check_values(Pace& pace) = 0;

  /// For a position on the plan's board, later in play than its start, that is not finished and is
  /// legal under the rules played. Nothing if it is not stored.
  virtual std::optional<Bound> find(const Position& position) = 0;
};

std::unique_ptr<StoredMethod> stored_blocks(RunFolder& folder, Context& context);
std::unique_ptr<StoredMethod> stored_parts(RunFolder& folder, Context& context);

inline std::unique_ptr<StoredMethod> stored_method(RunFolder& folder, Context& context) {
  return (std::holds_alternative<BlocksLayout>(folder.plan().layout)
              ? stored_blocks
              : stored_parts)(folder, context);
}

/// The host memory that a back end takes as its device's.
inline u64 device_share(Backend backend, const Context& context) {
  if (backend != Backend::thrust_host) return 0;
  const u64 half = context.memory.free() / 2;
  return context.options.gpu_memory == 0 ? half : std::min(half, context.options.gpu_memory);
}

}  // namespace cycles::detail
