// Predicts how many states the parts method finds, by sampling.
#pragma once

#include "methods/parts/layout.hpp"

namespace cycles::detail {

struct PartsEstimate {
  double states = 0;
  double open_edges = 0;  ///< In a state, on average.
  double parts = 1;       ///< That a move leaves, on average.
};

/// Looks at about this many parts.
PartsEstimate estimate_parts(const PartsLayout& layout, unsigned parts);

}  // namespace cycles::detail
