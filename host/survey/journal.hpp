// The file in which one shard of a survey saves its work, a line for each step:
//
//     cycles-survey 1 CHECKSUM {"job": {...}, "shard": [K, N]}
//     cycles-survey 1 CHECKSUM {"items": 64, "inputs": "HASH", "rows": [...], "totals": [...]}
//     cycles-survey 2 CHECKSUM {"again": [5, 9], "rows": [...], "totals": [...]}
//
// The number is the version that a reader needs, and the checksum is XXH3-64 of the JSON, seeded
// with it. "items" counts the rows or graphs dealt out so far, to any shard; "rows" and "totals"
// are what the step adds. The last step has "finished". A step with "again" replaces the rows of
// earlier items, which had run short of something or were in a damaged line.
#pragma once

#include <fstream>
#include <set>

#include "base/file.hpp"
#include "runtime/stopwatch.hpp"
#include "survey/output.hpp"

namespace cycles::detail {

inline constexpr std::string_view kJournalTag = "cycles-survey ";
inline constexpr std::string_view kJournalEnding = ".survey";

/// Whether a run with more memory, disk or time could add nothing to the row.
bool is_settled(const Row& row, const Job& job);

/// What a journal holds. Its rows stay in the file, since they may be larger than the memory.
class SavedSurvey {
 public:
  /// Reads nothing if the first line is damaged. Throws InputError if the format is newer.
  SavedSurvey(std::unique_ptr<std::istream> in, const std::string& label);

  /// Removes the rows of the items from `first` to before `end`, and gives them to `take` in order.
  void take_rows(u64 first, u64 end, const std::function<void(Row)>& take);

  Job job{nullptr};
  Ending ending;
  u64 items = 0;
  std::set<u64> open;  ///< The items among those that are to be done again.
  bool finished = false;
  u64 whole_bytes = 0;  ///< Up to the end of the last line that is whole.
  u64 damaged_lines = 0;

 private:
  struct Place {
    u64 line_start;
    std::size_t index;
  };

  void add_step(const Json& step, u64 line_start);

  std::unique_ptr<std::istream> in_;
  std::multimap<u64, Place> rows_;
  std::set<u64> lost_;  ///< The open items that have no row.
  bool after_damage_ = false;
  std::optional<u64> cached_start_;
  Json cached_rows_;
};

/// The job of the shard's journal, or null if it has none that can be read.
Json saved_job(const SurveyOptions& options);

class Journal {
 public:
  /// Opens or starts the shard's file, and locks it. Throws InputError, and changes nothing, if it
  /// is another job's or may be.
  Journal(const Json& job, Shard shard, const Options& options);

  [[nodiscard]] const std::string& label() const { return label_; }
  [[nodiscard]] SavedSurvey& saved() { return *saved_; }
  /// It waits for the disk at most once a second.
  void append(const Json& step, std::span<const Row> rows);
  /// Waits for the disk.
  void sync();
  /// Waits for the disk, and gives up the lock.
  void close();

 private:
  void restore_first_line(const fs::path& path, const Json& first, const Options& options);

  std::string label_;
  std::optional<File> file_;
  std::optional<SavedSurvey> saved_;
  u64 end_ = 0;
  Stopwatch since_sync_;
};

}  // namespace cycles::detail
