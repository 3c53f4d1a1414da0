// Deals the items of a survey out to the shards, passes over those that a stopped run has done, and
// saves each step. An item is a row of a table or a graph of a census.
#pragma once

#include "survey/journal.hpp"

namespace cycles::detail {

class ShardRun {
 public:
  /// How far the dealing has come.
  struct Mark {
    u64 items = 0;
    u64 hash = 0;
  };

  ShardRun(const Json& job, const SurveyOptions& options);

  /// Calls `work`, which deals and commits every item, and ends the output. If the work throws
  /// Stopped, the journal is closed first.
  SurveyResult complete(const std::function<void()>& work);

  /// Counts the next item. Returns where that leaves the dealing, if the item is this run's to do.
  std::optional<Mark> deal(std::string_view identity);
  /// Writes and saves what came of the items up to a mark.
  void commit(Mark mark, const std::vector<Json>& rows, const Totals& totals, u64 boards);
  /// Waits until the disk has every commit. There must be a workdir.
  void sync() { journal_->sync(); }
  /// Gives a number of edges its line in the totals, even if no graph has it.
  void list_size(unsigned edges) { sizes_.try_emplace(edges); }
  /// Throws Stopped if the run is to stop.
  void poll() const;
  [[nodiscard]] bool full() const { return output_.full(); }
  /// What is left of the time limit.
  [[nodiscard]] std::optional<double> seconds_left() const;

 private:
  [[nodiscard]] bool is_asked_to_stop() const;
  SurveyResult finish();
  void resume();
  void save(Mark mark, const std::vector<Json>& rows, const Totals& totals, bool finished);

  const SurveyOptions& options_;
  SurveyOutput output_;
  Ending ending_;
  std::optional<Journal> journal_;
  Totals sizes_;
  Mark dealt_;
  Mark done_;
  bool stepped_ = false;
  u64 boards_ = 0;
  Stopwatch since_start_;
};

/// A row for an item that could not be solved. Call it while its InputError or LimitError is being
/// handled; any other exception goes on.
Json failure_row(const std::string& board);

/// For one solve among several at once, with no workdir and no progress.
Options share_of(const Options& resolved);
/// For a solve that has the machine to itself, with no workdir.
Options without_saving(Options options);

}  // namespace cycles::detail
