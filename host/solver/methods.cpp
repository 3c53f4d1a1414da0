#include "solver/methods.hpp"

#include "base/parallel.hpp"
#include "base/stopwatch.hpp"
#include "methods/blocks/run.hpp"
#include "solver/blocks/blocks.hpp"
#include "solver/planner.hpp"

namespace cycles::detail {
namespace {

/// A table that the GPU holds takes little of the host's memory.
bool stays_on_the_gpu(const Plan& plan, Placement placement, const Options& options) {
  return std::holds_alternative<TablePlan>(plan) && placement.backend == Backend::cuda &&
         placement.retrograde == Retrograde::device &&
         cost_of(plan).device_bytes <= kDoubt * static_cast<double>(gpu_capacity(options));
}

Answer run_plan(const Plan& plan, Placement placement, Context& context,
                std::vector<std::string>& notes) {
  if (const auto* const table = std::get_if<TablePlan>(&plan)) {
    return run_table(*table, placement, context, notes);
  }
  const auto* const listed = std::get_if<BlocksPlan>(&plan);
  Answer found = listed != nullptr ? run_blocks(*listed, placement, context)
                                   : run_parts(std::get<PartsPlan>(plan), placement, context);
  found.run.backend = placement.backend;
  found.run.retrograde = placement.retrograde;
  return found;
}

}  // namespace

Answer answer(const Position& position, Question question, Context& context,
              std::vector<std::string>& notes) {
  Answer found;
  with_threads(context.options.threads, [&] {
    const Stopwatch watch;
    context.begin_phase(Phase::forward, 0, 0);
    const CompiledRules rules = compile_rules(position);
    Plan plan = make_plan(rules, question, context.options.method, context);
    if (auto* const table = std::get_if<TablePlan>(&plan);
        table != nullptr && table->cost.bytes > static_cast<double>(context.memory.limit())) {
      refine(*table);  // A refusal should rest on the count that `info` shows.
    }
    const double plan_seconds = watch.seconds();
    const Cost& cost = cost_of(plan);
    const Placement placement = place_run(context.options, cost, notes);
    if (!stays_on_the_gpu(plan, placement, context.options)) {
      require_fit(plan, rules, question, context);
    }
    context.copy_seconds = 0;
    context.moves = 0;
    found = run_plan(plan, placement, context, notes);
    RunReport& run = found.run;
    run.rules = question.rules;
    run.plan_seconds = plan_seconds;
    run.copy_seconds = context.copy_seconds;
    run.moves = context.moves;
    run.predicted_seconds = cost.core_seconds / context.options.threads;
    run.predicted_bytes = cost.bytes_on(context.options.threads);
  });
  return found;
}

}  // namespace cycles::detail
