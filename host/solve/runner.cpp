#include "solve/runner.hpp"

#include "base/message.hpp"
#include "solve/backends.hpp"
#include "solve/planner.hpp"

namespace cycles::detail {

Answer Runner::answer(const Position& position, Question question) {
  const auto plan = plan_for(request_for(position, question, context_.options), false);
  return carry_out(*plan,
                   [&](const RunSetting& setting) { return plan->start(setting)->finish(); });
}

void Runner::keep_all(const Position& position, Question question) {
  auto plan = plan_for(request_for(position, question, context_.options), true);
  std::unique_ptr<Run> run;
  carry_out(*plan, [&](const RunSetting& setting) {
    run.reset();
    return (run = plan->start(setting))->finish();
  });
  kept_.emplace(position, std::move(plan), std::move(run));
}

std::unique_ptr<Plan> Runner::plan_for(Request request, bool all_values) {
  const Stopwatch watch;
  context_.begin_phase(Phase::forward, 0, 0);
  request.all_values = all_values;
  request.leftover = leftover_.get();
  std::unique_ptr<Plan> plan = plan_to_run(std::move(request), context_);
  plan_seconds_ = watch.seconds();
  return plan;
}

Answer Runner::carry_out(const Plan& plan, const std::function<Answer(RunSetting)>& run) {
  if (leftover_ && leftover_->method != plan.method) forget();
  // No run follows that of a winner alone, or one that has kept every value.
  const bool leaves_work = !plan.retention.all_values && !context_.options.winner_only;
  Answer found;
  try {
    run_placed(plan.cost, plan.method, context_, [&](Placement placement) {
      context_.copy_seconds = 0;
      context_.bytes_copied = context_.moves = 0;
      found = run({placement, context_, nullptr, leaves_work ? &leftover_ : nullptr});
    });
  } catch (const OverBudget& error) {
    if (!plan.uses_storage || !context_.options.workdir.empty()) throw;
    throw LimitError(message("{}, or a `workdir`", error.what()));
  }
  RunReport& report = found.run;
  const Price price = plan.price(machine_of(context_.options), report.backend);
  report.method = plan.method;
  report.rules = plan.question.rules;
  report.symmetries = plan.symmetries;
  report.inner_edges = plan.inner_edges;
  report.plan_seconds = std::exchange(plan_seconds_, 0);
  report.copy_seconds = context_.copy_seconds;
  report.bytes_copied = context_.bytes_copied;
  report.moves = context_.moves;
  report.predicted_seconds = price.seconds;
  report.predicted_bytes = price.bytes;
  return found;
}

}  // namespace cycles::detail
