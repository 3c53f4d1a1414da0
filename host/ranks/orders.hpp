// Rank 0 reads the board, plans each run and keeps the workdir's records. It sends the others the
// plan and the saved state as an order, and all then make the passes together.
#pragma once

#include "cycles/ranks.hpp"
#include "solver/backends.hpp"
#include "solver/question.hpp"

namespace cycles::detail {

class RunFolder;

inline unsigned count_ranks(const Options& options) {
  return options.ranks != nullptr ? options.ranks->size() : 1;
}

/// What to plan for: all their memory, and no disk, since ranks keep their levels in memory.
Options pooled(Options resolved, unsigned ranks);

/// With several ranks, throws LimitError if a run is predicted not to fit them.
void require_fit_on_ranks(const Cost& cost, const Options& resolved);

/// As finish_passes, on rank 0.
Answer lead_passes(RunFolder& folder, Placement placement, Context& context);

}  // namespace cycles::detail
