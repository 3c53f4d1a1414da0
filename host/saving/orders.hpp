// Rank 0 reads the board, plans each run and keeps the workdir's records. It sends the others the
// plan and the saved catalog as an order, and all then make the run together.
#pragma once

#include "saving/storage.hpp"

namespace cycles::detail {

/// Makes the run of the folder's plan on all ranks. Only rank 0 calls it.
Answer lead_run(const Plan& plan, RunFolder& folder, Placement placement, Context& context);

}  // namespace cycles::detail
