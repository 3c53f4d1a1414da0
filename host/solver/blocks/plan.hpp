// Chooses the cut for the blocks method with listed rows. The choice depends on the game and the
// memory budget alone, never on the back end, the threads or a clock, so that runs can be compared
// by digest.
#pragma once

#include <optional>

#include "solver/blocks/block_tables.hpp"
#include "solver/question.hpp"

namespace cycles::detail {

struct BlocksPlan {
  Split split;
  HalfRules rules;
  BlockTables tables;
  Cost cost;
};

/// The fastest plan that fits the budget, or else the smallest. Throws LimitError if the board has
/// too many edges for any.
BlocksPlan plan_blocks(const CompiledRules& rules, Question question, Context& context);

/// The same, or nothing if no plan that uses so many symmetries is better than one of this cost.
std::optional<BlocksPlan> plan_blocks_to_beat(const Cost& rival, const CompiledRules& rules,
                                              Question question, Context& context,
                                              std::size_t least_symmetries = 1);

}  // namespace cycles::detail
