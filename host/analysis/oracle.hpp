// The value of every state of some Plays. They come from a store, or from one run that keeps them
// all.
#pragma once

#include "analysis/plays.hpp"
#include "solve/runner.hpp"

namespace cycles::detail {

class Oracle {
 public:
  /// It solves on first use. With `winners`, a value only tells 0 from the rest. If so few
  /// `questions` are to come that it is quicker, it solves each of them by itself.
  Oracle(const Plays& plays, const Options& options, bool winners, double questions = HUGE_VAL);

  /// The value of a state with no complete cell. Under no-death rules, a state in which a cell can
  /// be completed has none.
  std::optional<unsigned> value(Plays::Key state);

 private:
  void solve();
  [[nodiscard]] bool is_quicker_one_by_one() const;

  const Plays& plays_;
  Context context_;
  Question question_;
  double questions_;
  std::optional<Solution> one_by_one_;
  std::unique_ptr<Runner> runner_;
  KeptValues* kept_ = nullptr;
  std::vector<Arrow> at_start_;   ///< The marking of the start, as the kept run numbers the edges.
  std::vector<Dart> kept_darts_;  ///< The kept run's dart for each dart of the plays.
  std::vector<Arrow> marking_;
};

}  // namespace cycles::detail
