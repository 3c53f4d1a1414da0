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

}  // namespace cycles::detail
