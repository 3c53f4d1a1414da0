// Rank 0 reads the board, plans each run and keeps the workdir's records. It sends the others the
// plan and the saved catalog as an order, and all then make the run together.
#pragma once

#include "solve/run.hpp"

namespace cycles::detail {

inline unsigned count_ranks(const Options& options) {
  return options.ranks != nullptr ? options.ranks->size() : 1;
}

/// As Run::finish(), on rank 0. The plan is the folder's.
Answer lead_run(const RunPlan& plan, RunFolder& folder, Placement placement, Context& context);

}  // namespace cycles::detail
