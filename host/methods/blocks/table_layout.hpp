// The cut of a table, which the planner chooses and a workdir records.
#pragma once

#include <vector>

#include "board/group.hpp"

namespace cycles::detail {

/// Everything that fixes the rows and columns of a run.
struct TableLayout {
  CompiledRules rules;
  Group group;                 ///< Symmetries that keep the halves.
  std::vector<EdgeId> outer;   ///< The edges of the rows, in the order of gluing.
  std::vector<EdgeId> inner;   ///< And of the columns.
  bool merge = true;           ///< Reductions::merge.
  bool groups_threats = true;  ///< See Grouping. False in canonical form 2.

  friend bool operator==(const TableLayout&, const TableLayout&) = default;
};

}  // namespace cycles::detail
