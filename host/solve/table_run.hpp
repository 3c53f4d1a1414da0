// A run of the blocks method, whose store holds tiles and not levels.
#pragma once

#include "solve/run.hpp"

namespace cycles::detail {

std::unique_ptr<Run> make_table_run(const TableLayout& layout, const RunSetting& setting);

}  // namespace cycles::detail
