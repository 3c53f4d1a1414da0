// Chooses the cut for the blocks method. The choice depends on the game and the memory budget
// alone, never on the back end, the threads or a clock, so that runs can be compared by digest.
#pragma once

#include <optional>

#include "solver/blocks/block_tables.hpp"
#include "solver/question.hpp"

namespace cycles::detail {

struct Cost {
  double states = 0;
  double core_seconds = 0;  ///< On one core of the `cpu` back end.
  double bytes = 0;
};

struct BlocksPlan {
  Split split;
  HalfRules rules;
  BlockTables tables;
  Cost cost;
};

/// The fastest plan that fits the budget, or else the smallest. Throws LimitError if the board has
/// too many edges for any.
BlocksPlan plan_blocks(const CompiledRules& rules, Question question, Context& context);

}  // namespace cycles::detail
