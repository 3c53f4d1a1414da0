// The blocks method: the outer half goes through the level pipeline, and each of its states carries
// the values of all the inner half as a block of bits.
#pragma once

#include "solver/backends.hpp"
#include "solver/blocks/plan.hpp"

namespace cycles::detail {

/// The value of a row, in the block that a link leads to.
Bound value_in(const BlockView& view, const Unit* block, Link link, Row row);

Answer run_blocks(const BlocksPlan& plan, Placement placement, Context& context);

}  // namespace cycles::detail
