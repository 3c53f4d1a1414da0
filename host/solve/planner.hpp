// The one place where a method is chosen. Each method offers a plan, and the planner takes the
// quickest that fits the machine. If none fits, it takes the smallest, and can say what would work.
#pragma once

#include "cycles/predict.hpp"
#include "methods/plan.hpp"

namespace cycles::detail {

/// The options must have their defaults filled in. They and the position must outlive the request.
Request request_for(const Position& position, Question question, const Options& options);

/// Returns the best plan by the method of the options, or by any method but `barred`. Throws
/// LimitError if no method takes the board. `foresee` is shown each plan that may be the best,
/// before the counting that takes most of the planning.
std::unique_ptr<Plan> choose_plan(Request request, Method barred = Method::automatic,
                                  const std::function<void(const Plan&)>& foresee = {});

/// The same for a run that is about to start. It starts the GPU early if that will be used, and
/// throws LimitError, with what would work, if the plan is too far over the budget to try.
std::unique_ptr<Plan> plan_to_run(Request request, Context& context);
/// The check of the disk alone, for a saved run that goes on.
void require_disk(const Plan& plan, Machine machine, Context& context);

/// The runs of a whole solve. `closely` takes longer, to count further and to add Forecast::other.
Forecast plan_solve(const Position& position, const Options& options, unsigned ranks, bool closely);

/// The plan in a workdir's record, or null if it must be made afresh.
std::unique_ptr<Plan> restore_plan(Method method, const nlohmann::ordered_json& record,
                                   Question question, const Board& board);

/// The cheapest question that settles who wins.
Question winner_question(const Options& options);
/// The question of a run that keeps all values. Few nimbers reach its cap.
inline constexpr unsigned kStoredCap = 8;
Question store_question(const Position& position, const Options& options);

}  // namespace cycles::detail
