// Many small boards side by side: a group of 32 for each thread, or many groups in each launch.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "board/patterns.hpp"
#include "cycles/choices.hpp"
#include "methods/lanes/markings.hpp"
#include "methods/placement.hpp"
#include "runtime/context.hpp"

namespace cycles::detail {

struct SmallValues {
  unsigned standard = 0;
  unsigned no_death = 0;
  bool brainless = false;
};

/// For each empty board, its values. Nothing for a board that another method suits better, or whose
/// nimber is too large for the planes. `backend` is not automatic.
std::vector<std::optional<SmallValues>> solve_side_by_side(std::span<const CompiledRules> boards,
                                                           Backend backend, Context& context);

/// Groups of boards with one number of edges.
struct LaneGroups {
  u32 edges = 0;
  std::vector<LanePattern> patterns;
  std::vector<u64> starts{0};  ///< Of each group's patterns, and one more.

  [[nodiscard]] u64 size() const { return starts.size() - 1; }
  [[nodiscard]] u64 bytes_each() const {
    return count_kept(edges) * sizeof(LaneValues) + count_markings(edges) * sizeof(Filled);
  }
  [[nodiscard]] std::vector<u32> steps() const {
    std::vector<u32> powers;
    for (u32 edge = 0; edge < edges; ++edge) powers.push_back(count_markings(edge));
    return powers;
  }
};

// Each gives the values of the empty marking, for each group, or throws LimitError if one group
// does not fit.
CYCLES_KERNELS(std::vector<LaneValues> value_groups(const LaneGroups& groups, Context& context);)

}  // namespace cycles::detail
