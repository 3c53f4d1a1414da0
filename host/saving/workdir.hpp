// A workdir belongs to one position under one rule set, and to one process at a time. Each run of
// the solve has a folder in it.
#pragma once

#include "saving/disk/run_folder.hpp"
#include "saving/records.hpp"
#include "saving/storage.hpp"
#include "solve/kept_values.hpp"

namespace cycles::detail {

/// The folder of the run that keeps every value.
inline constexpr std::string_view kStoreRun = "run-store";

/// The folders of the runs. There are none if the path is no workdir.
std::vector<fs::path> run_folders(const fs::path& workdir);

class Workdir {
 public:
  /// Makes and locks it. Throws InputError if it is another's, and LimitError if it is in use.
  Workdir(fs::path path, Position root, Rules rules, const Context& context);

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] const Position& root() const { return root_; }
  [[nodiscard]] fs::path folder_for(const Position& start, Question question) const;

 private:
  fs::path path_;
  Position root_;
  std::optional<File> lock_;
};

/// A store is a workdir whose run has kept every value. A query reads only the pieces that it
/// needs.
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
