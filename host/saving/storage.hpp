// Gives a run its stores, which are in a run's folder, across ranks, or both.
#pragma once

#include "methods/plan.hpp"
#include "saving/disk/run_folder.hpp"
#include "saving/ranks/communicator.hpp"

namespace cycles::detail {

class FolderStorage final : public Storage {
 public:
  /// `ranks` is null for one process. Ranks may have a folder with no path, and then save nothing.
  explicit FolderStorage(RunFolder& folder, Communicator* ranks = nullptr)
      : folder_(folder), ranks_(ranks) {}

  std::unique_ptr<TileStore> tile_store(Retention retention, Context& context) override;
  std::unique_ptr<RunStore> level_store(unsigned key_bits, const LevelShape& shape,
                                        Retention retention, Context& context) override;

 private:
  RunFolder& folder_;
  Communicator* ranks_;
};

// Rank 0 reads the board, plans each run and keeps the workdir's records. It sends the others the
// plan and the saved catalog as an order, and all then make the run together.

/// Makes the run of the folder's plan on all ranks. Only rank 0 calls it.
Answer lead_run(const Plan& plan, RunFolder& folder, Placement placement, Context& context);

}  // namespace cycles::detail
