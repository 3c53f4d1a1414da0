// Counts a half's states by sampling, without making them.
#pragma once

#include <vector>

#include "solver/blocks/split.hpp"

namespace cycles::detail {

/// About how many states each level of the half on these edges has, with no symmetry removed.
/// The same arguments always give the same estimate.
std::vector<double> estimate_levels(const CompiledRules& rules, EdgeSet edges, HalfRules half,
                                    unsigned samples);

}  // namespace cycles::detail
