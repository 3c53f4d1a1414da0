// A run puts the three choices together: a method, the back end of its kernels, and a store.
#pragma once

#include "methods/blocks/method.hpp"
#include "methods/placement.hpp"
#include "saving/disk/run_folder.hpp"
#include "saving/ranks/communicator.hpp"
#include "solve/run_plan.hpp"

namespace cycles::detail {

class Run {
 public:
  virtual ~Run() = default;
  /// Takes the run from where it stands to its answer.
  virtual Answer finish() = 0;
  /// For a store, and a position on the plan's board, later in play than its start, that is not
  /// finished and is legal under the rules played. Nothing if it is not stored.
  virtual std::optional<Bound> find(const Position& position) = 0;
  /// For a store: works out every value again. Throws std::runtime_error if one differs.
  virtual void check_values() = 0;
};

struct RunSetting {
  const RunPlan& plan;
  Placement placement;
  RunFolder* folder;
  Communicator* ranks;
  Context& context;
  /// Where a run leaves its table for the next, which takes it if its layout is the same. May be
  /// null.
  std::optional<GluedTable>* glued;
};

/// The levels live across the ranks if there are any, else in the folder if there is one, and else
/// in memory. Ranks need a folder, if only one with no path. The plan must outlive the run.
std::unique_ptr<Run> make_run(const RunPlan& plan, Placement placement, RunFolder* folder,
                              Communicator* ranks, Context& context,
                              std::optional<GluedTable>* glued = nullptr);

}  // namespace cycles::detail
