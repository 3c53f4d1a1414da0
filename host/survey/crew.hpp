// The ranks of a survey. Rank 0 reads, writes and keeps the journal, and deals tasks to whichever
// rank is free, itself included. One process is a crew of one.
//
// Ranks can only talk all at once. So each does its task on a second thread, while the first meets
// the others many times a second to hand in results, take new tasks, and hear of a stop.
#pragma once

#include <future>

#include "base/json.hpp"
#include "cycles/survey.hpp"
#include "runtime/stop_timer.hpp"
#include "saving/ranks/communicator.hpp"

namespace cycles::detail {

class Crew {
 public:
  /// Does a task on one rank, with that rank's options. Neither task nor result is null.
  using Work = std::function<Json(const Json& task, const Options& options)>;
  using MakeTask = std::function<Json(std::size_t index)>;
  using TakeResult = std::function<void(std::size_t index, Json result)>;

  Crew(const SurveyOptions& options, Work work);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  /// Rank 0 lets the others go.
  ~Crew();

  [[nodiscard]] unsigned size() const { return ranks_ ? ranks_->size() : 1; }
  [[nodiscard]] bool leads() const { return !ranks_ || ranks_->rank() == 0; }
  /// With the defaults filled in, and a stop flag that also keeps the time limit.
  [[nodiscard]] const Options& options() const { return options_; }

  /// All that the other ranks call. A failure is rank 0's to report.
  void follow();

  /// Starts the tasks in order, and takes each result as it comes. An error or a stop on any rank
  /// stops the tasks of all, and is thrown when they have saved their work.
  void deal(std::size_t count, const MakeTask& make, const TakeResult& take);
  /// Does a task on rank 0, with every rank taking part in its solves.
  Json do_together(const Json& task);

 private:
  void work_through(std::size_t count, const MakeTask& make, const TakeResult& take);
  void meet_until_done(std::size_t count, const MakeTask& make, const TakeResult& take);
  void require_same_question();
  std::vector<Json> swap(const std::vector<Json>& messages);
  void halt();

  StopTimer timer_;
  Options options_;
  Work work_;
  std::optional<Communicator> ranks_;  ///< Absent in a crew of one.
  std::atomic<bool> halted_ = false;
  std::future<Json> running_;
};

}  // namespace cycles::detail
