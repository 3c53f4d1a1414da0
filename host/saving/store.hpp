// A store is a workdir whose run has kept every value. A query reads only the pieces that it needs.
#pragma once

#include "saving/records.hpp"
#include "saving/storage.hpp"
#include "solve/kept_values.hpp"

namespace cycles::detail {

struct Store {
  /// Throws InputError if the workdir holds no finished store.
  Store(const fs::path& workdir, Context& context);

  RunFolder folder;
  FolderStorage storage{folder};
  SavedPlan saved;  ///< Its plan has gone to `values`.
  /// It is empty for a table of form 1, whose values are no longer read.
  std::optional<KeptValues> values;
};

}  // namespace cycles::detail
