#include "solver/methods.hpp"

#include "solver/blocks/blocks.hpp"
#include "solver/parallel.hpp"
#include "solver/planner.hpp"
#include "solver/stopwatch.hpp"

namespace cycles::detail {

Answer answer(const Position& position, Question question, Context& context,
              std::vector<std::string>& notes) {
  Answer found;
  with_threads(context.options.threads, [&] {
    const Stopwatch watch;
    context.begin_phase(Phase::forward, 0, 0);
    const CompiledRules rules = compile_rules(position);
    const Plan plan = make_plan(rules, question, context.options.method, context);
    require_fit(plan, rules, question, context);
    const double plan_seconds = watch.seconds();
    const Cost& cost = cost_of(plan);
    const Placement placement = place_run(context.options, cost.core_seconds, notes);
    context.copy_seconds = 0;
    context.moves = 0;
    found = method_of(plan) == Method::blocks
                ? run_blocks(std::get<BlocksPlan>(plan), placement, context)
                : run_parts(std::get<PartsPlan>(plan), placement, context);
    RunReport& run = found.run;
    run.backend = placement.backend;
    run.retrograde = placement.retrograde;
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
