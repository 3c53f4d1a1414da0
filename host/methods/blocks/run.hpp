// A run of the blocks method with classes on both sides: glue each half, then fill the table.
#pragma once

#include <string>
#include <vector>

#include "methods/blocks/plan.hpp"
#include "solver/context.hpp"
#include "solver/placement.hpp"

namespace cycles::detail {

/// Work that does not fit a device is done on the host, with a note, and the report says so.
Answer run_table(const TablePlan& plan, Placement placement, Context& context,
                 std::vector<std::string>& notes);

}  // namespace cycles::detail
