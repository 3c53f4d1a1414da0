#include "analysis/oracle.hpp"

#include "board/identity.hpp"
#include "runtime/parallel.hpp"
#include "solve/backends.hpp"
#include "solve/planner.hpp"

namespace cycles::detail {
namespace {

Options asking_for(bool winners, Options options) {
  options.winner_only = winners;
  return options;
}

}  // namespace

Oracle::Oracle(const Plays& plays, const Options& options, bool winners, double questions)
    : plays_(plays),
      context_(asking_for(winners, options)),
      question_{winners && options.rules != Rules::misere ? Rules::no_death : options.rules,
                winners ? 1 : kStoredCap},
      questions_(questions) {
  require_solvable(options);
}

bool Oracle::is_quicker_one_by_one() const {
  constexpr double kQuickSeconds = 1;
  const Options& options = context_.options;
  if (options.method == Method::reference) return true;
  if (options.method != Method::automatic || !options.workdir.empty() || std::isinf(questions_))
    return false;
  Request request = request_for(plays_.start(), question_, options);
  request.all_values = true;
  const double all_at_once = choose_plan(request)->cost.core_seconds;
  request.all_values = false;
  request.question.cap = std::min(question_.cap, 2U);
  return all_at_once > kQuickSeconds &&
         questions_ * choose_plan(request)->cost.core_seconds < all_at_once;
}

void Oracle::solve() {
  const Position& start = plays_.start();
  const auto locate = [&] {
    KeptValues* const kept = runner_->kept();
    return kept != nullptr && kept->answers(question_) ? kept->locate(start) : std::nullopt;
  };
  runner_ = make_runner(context_);
  if (!context_.options.store.empty()) runner_->open(start);
  if (!locate()) {
    if (is_quicker_one_by_one()) return void(one_by_one_.emplace(context_.options));
    runner_->open(start);
    runner_->keep_all(start, question_);
  }
  kept_ = runner_->kept();
  const std::vector<Move>& darts = kept_->plan->darts;
  at_start_ = marking_of(locate().value(), darts);
  for (const Move move : plays_.rules().moves) {
    const auto dart =
        std::ranges::find(darts, translated(move, start.board(), kept_->start.board()));
    kept_darts_.push_back(static_cast<Dart>(dart - darts.begin()));
  }
}

std::optional<unsigned> Oracle::value(Plays::Key state) {
  const bool winners = context_.options.winner_only;
  if (!runner_) with_threads(context_.options.threads, [&] { solve(); });
  if (question_.rules == Rules::no_death && plays_.moves(state).wins != 0)
    return winners ? std::optional(1U) : std::nullopt;
  if (one_by_one_) {
    const Position position = plays_.position(state);
    return winners ? std::optional(one_by_one_->mover_wins(position) ? 1U : 0U)
                   : one_by_one_->nimber(position);
  }
  marking_ = at_start_;
  for_each_bit<Plays::Key>(state & ~unmarked(state), [&](Plays::Key own) {
    const Dart dart = kept_darts_[lowest_index(own)];
    marking_.at(edge_of(dart)) = arrow_of(dart);
  });
  if (const std::optional<Bound> found = kept_->run->find(marking_);
      found && (found->exact || winners))
    return found->value;
  // A nimber is at most the number of edges.
  return kept_
      ->bound(kept_->locate(plays_.position(state)).value(), winners ? 1 : Plays::kMaxEdges + 1)
      .value;
}

}  // namespace cycles::detail
