// The folder of one run: `plan`, written once; `state`, replaced at each save; and the packs.
// The state repeats the plan, so either record can be lost. What a plan or an answer means is not
// known here: see saving/records.hpp.
#pragma once

#include <optional>

#include "base/json.hpp"
#include "cycles/errors.hpp"
#include "methods/catalog.hpp"
#include "saving/disk/packs.hpp"

namespace cycles::detail {

/// Neither the plan nor the state of a run can be read.
class LostRecords : public InputError {
 public:
  using InputError::InputError;
};

class RunFolder {
 public:
  /// Reads what is there, and writes nothing. Throws InputError if it is newer or past reading.
  explicit RunFolder(fs::path path);

  /// For a rank other than the first, which writes packs and no records. With an empty path, for a
  /// run that is not saved.
  RunFolder(fs::path path, Catalog saved);

  [[nodiscard]] const fs::path& path() const { return path_; }
  /// Whether a record is there but damaged.
  [[nodiscard]] bool lost_a_record() const { return lost_record_; }
  [[nodiscard]] u64 peak_bytes() const { return peak_bytes_; }

  /// Makes the folder, and saves. If the folder holds an earlier plan, that and its packs stay on
  /// the disk until the first save of the new one.
  void start(Json new_plan);
  /// Makes the state last, and deletes the packs that it no longer names.
  void save();
  /// Deletes the packs that neither the present nor the saved state names. Returns whether those
  /// that only the saved one does have come to be worth a save.
  bool tidy();
  /// Deletes what was written since the last save.
  void abandon();

  /// Also takes the catalog back to the last save.
  void return_to_last_save();
  /// Checks every frame, and forgets what is damaged and what cannot be used without it.
  /// Returns how many frames are damaged.
  u64 drop_damaged();

  Json plan;    ///< Null until the run starts.
  Json answer;  ///< Null until it ends.
  Catalog catalog;
  Packs packs;
  bool keeps_records = true;  ///< If not, a save writes no record and deletes no pack.

 private:
  [[nodiscard]] std::set<u32> named_packs();

  fs::path path_;
  bool lost_record_ = false;
  bool lacks_plan_file_ = true;
  std::set<u32> saved_packs_;
  u64 peak_bytes_ = 0;
};

// The catalog as the `state` record has it, which docs/servers.md describes.

/// Keys and hashes are written in hex, since many readers of JSON lose digits past 53 bits.
std::string hex(const u512& key);
u64 word_from(const Json& digits);

Json catalog_json(const Catalog& catalog);
Catalog catalog_from(const Json& json);

// A record is a file of two lines, and every version of the format starts this way:
//
//     cycles-workdir VERSION CHECKSUM
//     { ...JSON... }
//
// The checksum is XXH3-64 of the second line, in 16 hex digits, with the version as its seed.

inline constexpr unsigned kFormatVersion = 1;

void write_record(const fs::path& path, const Json& json);

/// Nothing if the file is absent or damaged. Throws InputError if it is of a newer format.
std::optional<Json> read_record(const fs::path& path);

}  // namespace cycles::detail
