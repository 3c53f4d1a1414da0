// Candidates for the halves of a table: sets of edges for which the size model expects few entries.
// A cut that more symmetries keep may win with more entries, so each order of group gets its own.
#pragma once

#include <vector>

#include "methods/blocks/size_model.hpp"

namespace cycles::detail {

struct HalfCandidate {
  EdgeSet edges = 0;
  Group group;  ///< Symmetries that keep these edges.
};

struct HalfSearch {
  unsigned least_edges;
  unsigned most_edges;
  std::size_t beam_width;
};

/// A few for every size and order of group, no two alike by symmetry, in a fixed order.
std::vector<HalfCandidate> find_halves(const CompiledRules& rules, const Group& symmetries,
                                       const SizeModel& model, HalfSearch search);

}  // namespace cycles::detail
