// The tasks of a survey. Rank 0 reads, writes and keeps the journal, and deals tasks to whichever
// rank is free, itself included. One process simply does them in turn.
//
// Ranks can only talk all at once. So each does its task on a second thread, while the first meets
// the others many times a second to hand in results, take new tasks, and hear of a stop.
#pragma once

#include <future>

#include "base/json.hpp"
#include "cycles/survey.hpp"
#include "runtime/context.hpp"
#include "saving/ranks/communicator.hpp"

namespace cycles::detail {

/// The part of a WorkQueue that talks to other ranks. Tasks and results travel as JSON.
class RankQueue {
 public:
  RankQueue(const RankQueue&) = delete;
  RankQueue& operator=(const RankQueue&) = delete;

  [[nodiscard]] unsigned size() const { return ranks_ ? ranks_->size() : 1; }
  [[nodiscard]] bool leads() const { return !ranks_ || ranks_->rank() == 0; }
  /// The options have their defaults filled in, and a stop flag that also keeps the time limit.
  [[nodiscard]] const Options& options() const { return options_; }
  /// The other ranks call only this function. A failure is rank 0's to report.
  void follow();

 protected:
  using Work = std::function<Json(const Json& task, const Options& options)>;
  using MakeTask = std::function<Json(std::size_t index)>;
  using TakeResult = std::function<void(std::size_t index, Json result)>;

  RankQueue(const SurveyOptions& options, Work work);
  /// Rank 0 lets the other ranks go.
  ~RankQueue();
  void send_out(std::size_t count, const MakeTask& make, const TakeResult& take);
  /// The other ranks take part in the solves of `work`.
  void with_all_ranks(const std::function<void()>& work);

 private:
  void work_through(std::size_t count, const MakeTask& make, const TakeResult& take);
  void meet_until_done(std::size_t count, const MakeTask& make, const TakeResult& take);
  void require_same_question();
  std::vector<Json> swap(const std::vector<Json>& messages);
  void halt();

  StopTimer timer_;
  Options options_;
  Work work_;
  std::optional<Communicator> ranks_;  ///< It is absent for one process.
  std::atomic<bool> halted_ = false;
  std::future<Json> running_;
};

template <class Task, class Done>
class WorkQueue : public RankQueue {
 public:
  /// `work` does a task on one rank, with that rank's options.
  WorkQueue(const SurveyOptions& given, const std::function<Done(Task, const Options&)>& work)
      : RankQueue(given, [work](const Json& task,
                                const Options& own) { return Json(work(task.get<Task>(), own)); }),
        do_(work) {}

  /// Starts the tasks in order, and takes each result as it comes. An error or a stop on any rank
  /// stops the tasks of all, and is thrown when they have saved their work.
  void deal(std::size_t count, const std::function<Task(std::size_t)>& make,
            const std::function<void(std::size_t, Done)>& take) {
    if (size() > 1)
      return send_out(count, make,
                      [&](std::size_t i, const Json& done) { take(i, done.get<Done>()); });
    for (std::size_t i = 0; i < count; ++i) take(i, do_(make(i), options()));
  }

  /// Does a task on rank 0, with every rank taking part in its solves.
  Done do_together(Task task) {
    Done done;
    with_all_ranks([&] { done = do_(std::move(task), options()); });
    return done;
  }

 private:
  std::function<Done(Task, const Options&)> do_;
};

}  // namespace cycles::detail
