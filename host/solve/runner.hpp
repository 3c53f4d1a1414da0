// Answers one question about one position by one run, which the planner plans. This class keeps the
// values in memory. Its subclass in saving/ adds workdirs, stores and ranks.
#pragma once

#include <functional>

#include "solve/kept_values.hpp"

namespace cycles::detail {

class Runner {
 public:
  explicit Runner(Context& context) : context_(context) {}
  virtual ~Runner() = default;

  /// Turns to the first position of a board, and opens its workdir and its store. Returns a report
  /// on each run that this took.
  virtual std::vector<RunReport> open(const Position& /*root*/) { return {}; }
  /// The position must be unfinished, and legal under the question's rules.
  virtual Answer answer(const Position& position, Question question);
  /// Makes a run that keeps the value of every position after this one, for kept().
  virtual void keep_all(const Position& position, Question question);
  /// The values of a store or of keep_all(), or null if there are none.
  virtual KeptValues* kept() { return kept_ ? &*kept_ : nullptr; }
  /// Frees what the last run left for the next, which is of another position or other rules.
  void forget() { leftover_.reset(); }

 protected:
  std::unique_ptr<Plan> plan_for(Request request, bool all_values);
  /// Calls `run` for the back end that suits the plan, and completes the report of its answer.
  Answer carry_out(const Plan& plan, const std::function<Answer(RunSetting)>& run);

  Context& context_;

 private:
  std::unique_ptr<Leftover> leftover_;
  std::optional<KeptValues> kept_;
  double plan_seconds_ = 0;
};

/// saving/ defines this function. In the core alone, it refuses a workdir, a store and ranks.
std::unique_ptr<Runner> make_runner(Context& context);

}  // namespace cycles::detail
