// Takes a run from where its folder stands to its answer.
#pragma once

#include "solver/backends.hpp"
#include "store/run_folder.hpp"

namespace cycles::detail {

/// If Context::crew is set, all ranks call it together.
Answer finish_passes(RunFolder& folder, Placement placement, Context& context);

}  // namespace cycles::detail
