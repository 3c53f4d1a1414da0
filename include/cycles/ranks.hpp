// Several processes that share each run, so that their memory adds up. The library knows nothing of
// MPI: it needs only the one exchange below.
//
// Rank 0 solves as usual with Options::ranks set, and then calls dismiss(). The others call
// serve().
#pragma once

#include <cstddef>
#include <span>

#include "cycles/options.hpp"

namespace cycles {

class Ranks {
 public:
  virtual ~Ranks() = default;

  [[nodiscard]] virtual unsigned rank() const = 0;
  [[nodiscard]] virtual unsigned size() const = 0;
  /// Sends `out[r]` to rank r and fills `in[r]` from it. All ranks call it together, with sizes
  /// that match, from the thread that solves or serves.
  virtual void exchange(std::span<const std::span<const std::byte>> out,
                        std::span<const std::span<std::byte>> in) = 0;
};

/// Takes part in rank 0's runs until it is dismissed. A run that fails is rank 0's to report.
void serve(const Options& options);
void dismiss(Ranks& ranks);

}  // namespace cycles
