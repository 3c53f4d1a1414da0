// Candidates for the inner half. A pattern that lies in one half prunes and merges its states,
// and a shared one multiplies them, so a good cut goes through few patterns. A cut that more
// symmetries keep may still win, which is why each order of group gets its own candidates.
#pragma once

#include <vector>

#include "solver/blocks/split.hpp"

namespace cycles::detail {

struct Cut {
  EdgeSet inner = 0;
  Group group;                 ///< Symmetries that keep the inner set.
  unsigned private_edges = 0;  ///< Inner edges in no shared pattern.
  unsigned shared_patterns = 0;
};

/// Up to `each` cuts for every size in the range and every order of group, in a fixed order.
std::vector<Cut> find_cuts(const CompiledRules& rules, const Group& symmetries, unsigned least,
                           unsigned most, unsigned each);

}  // namespace cycles::detail
