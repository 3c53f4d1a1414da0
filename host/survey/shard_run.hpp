// Deals the items of a survey out to the shards, passes over those that a stopped run has done, and
// saves each step. An item is a row of a table or a graph of a census. One that an earlier run had
// too little memory, disk or time for is dealt out again.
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
  /// Whether the dealing has shown that the saved work is of these items. Commits wait for that.
  [[nodiscard]] bool is_checked() const { return dealt_.items >= saved_items_; }
  /// Whether an earlier run came as far as this mark.
  [[nodiscard]] bool was_saved(Mark mark) const { return mark.items <= saved_items_; }
  /// Whether this run has left an item for one with more memory, disk or time.
  [[nodiscard]] bool is_left_open(u64 item) const { return left_open_.contains(item); }
  /// Writes and saves what came of the items up to a mark. Either all of them were saved, or none.
  void commit(Mark mark, std::span<const Row> rows, const Totals& totals, u64 boards);
  /// Waits until the disk has every commit. There must be a workdir.
  void sync() { journal_->sync(); }
  /// Gives a number of edges its line in the totals, even if no graph has it.
  void list_size(unsigned edges) { sizes_.try_emplace(edges); }
  /// Throws Stopped if the run is to stop.
  void poll() const;
  [[nodiscard]] bool full() const { return output_.full(); }
  /// Whether rows must come with their JSON, if this many ranks make them.
  [[nodiscard]] bool needs_json(unsigned ranks) const {
    return ranks > 1 || journal_ || options_.format == TableFormat::json;
  }
  /// What is left of the time limit.
  [[nodiscard]] std::optional<double> seconds_left() const;

 private:
  [[nodiscard]] bool is_asked_to_stop() const;
  SurveyResult finish();
  void require_checked() const;
  void resume();
  void write_saved_rows();
  void commit_again(Mark mark, std::vector<Row> rows, const Totals& totals);
  void save(Mark mark, std::span<const Row> rows, const Totals& totals, bool finished);

  const SurveyOptions& options_;
  SurveyOutput output_;
  Ending ending_;
  std::optional<Journal> journal_;
  u64 saved_items_ = 0;
  std::set<u64> left_open_;
  Totals sizes_;
  Mark dealt_;
  Mark done_;
  bool stepped_ = false;
  u64 boards_ = 0;
  Stopwatch since_start_;
};

/// For one solve among several at once, with no workdir and no progress.
Options share_of(const Options& resolved);
/// For a solve that has the machine to itself, with no workdir.
Options without_saving(Options options);

}  // namespace cycles::detail
