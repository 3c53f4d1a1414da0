// Chooses the cut of a table, and the order in which each half is glued. The choice depends on the
// game and the memory budget alone: not on the back end, the threads or a clock, nor on the names
// and the order of a file's lines. So runs can be compared by digest.
#pragma once

#include <optional>
#include <vector>

#include "methods/blocks/table_layout.hpp"
#include "methods/question.hpp"

namespace cycles::detail {

struct TablePlan {
  TableLayout layout;
  Cost cost;
};

/// Is told the rough cost of a table, before the count that takes most of the planning.
using Foresee = std::function<void(const Cost&)>;

/// The fastest plan that fits the budget, or else the smallest. Nothing if the board has no cut
/// that a table can take, or if a first look finds none as good as the rival.
std::optional<TablePlan> plan_table(const CompiledRules& rules, Question question,
                                    const Options& options, const std::optional<Cost>& rival = {},
                                    const Foresee& foresee = {});

/// Counts further, for a closer prediction. The cut stays as it is.
void refine(TablePlan& plan, Question question, const Options& options);

}  // namespace cycles::detail
