// The file in which one shard of a survey saves its work, a line for each step:
//
//     cycles-survey VERSION CHECKSUM {"job": {...}, "shard": [K, N]}
//     cycles-survey VERSION CHECKSUM {"items": 64, "inputs": "HASH", "rows": [...], "totals":
//     [...]}
//
// The checksum is XXH3-64 of the JSON, in 16 hex digits. "items" counts the rows or graphs dealt
// out so far, to any shard; "rows" and "totals" are what the step adds. The last step has
// "finished". Reading ends at the first damaged line, and what stood from there on is computed
// again.
#pragma once

#include <istream>

#include "base/file.hpp"
#include "base/stopwatch.hpp"
#include "survey/output.hpp"

namespace cycles::detail {

inline constexpr std::string_view kJournalTag = "cycles-survey ";
inline constexpr std::string_view kJournalEnding = ".survey";

struct SavedSurvey {
  Json job;
  Ending ending;
  u64 items = 0;
  std::vector<Json> rows;
  bool finished = false;
  u64 whole_bytes = 0;  ///< Up to the first damaged line.
};

/// Throws InputError if it is of a newer format.
SavedSurvey read_journal(std::istream& in, const std::string& label);

class Journal {
 public:
  /// Opens or starts the shard's file, and locks it. Throws InputError if it is another job's.
  Journal(const Json& job, Shard shard, const Options& options);

  [[nodiscard]] const std::string& label() const { return label_; }
  /// It waits for the disk at most once a second.
  void append(const Json& step);
  /// Waits for the disk.
  void sync();
  /// Waits for the disk, and gives up the lock.
  void close();

  SavedSurvey saved;

 private:
  std::string label_;
  std::optional<File> file_;
  u64 end_ = 0;
  Stopwatch since_sync_;
};

}  // namespace cycles::detail
