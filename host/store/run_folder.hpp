// The folder of one run: `plan`, written once; `state`, replaced at each save; and the packs.
// The state repeats the plan, so either record can be lost.
#pragma once

#include <optional>

#include "store/saved_run.hpp"

namespace cycles::detail {

class RunFolder {
 public:
  /// Reads what is there, and writes nothing. Throws InputError if it is newer or past reading.
  explicit RunFolder(fs::path path);

  /// For a rank other than the first, which writes packs and no records, and deletes nothing. With
  /// an empty path, for a run of several ranks that is not saved.
  RunFolder(fs::path path, SavedPlan plan, SavedState saved);

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] bool has_plan() const { return plan_.has_value(); }
  [[nodiscard]] const SavedPlan& plan() const { return plan_.value(); }
  /// Whether a record is there but damaged.
  [[nodiscard]] bool lost_a_record() const { return lost_record_; }

  void start(const SavedPlan& plan);
  /// Makes the state last, and deletes the packs that it no longer names.
  void save();
  /// Deletes the packs that neither the present nor the saved state names. Returns whether those
  /// that only the saved one does have come to be worth a save.
  bool tidy();
  /// Deletes what was written since the last save.
  void abandon();

  /// Checks every frame, and forgets what is damaged and what cannot be used without it.
  /// Returns how many frames are damaged.
  u64 drop_damaged();

  [[nodiscard]] u64 peak_bytes() const { return peak_bytes_; }

  SavedState state;
  Packs packs;

 private:
  fs::path path_;
  std::optional<SavedPlan> plan_;
  bool keeps_records_ = true;
  bool lost_record_ = false;
  bool lacks_plan_file_ = true;
  std::set<u32> saved_packs_;
  u64 peak_bytes_ = 0;
};

}  // namespace cycles::detail
