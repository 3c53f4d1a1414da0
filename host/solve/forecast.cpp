#include "cycles/errors.hpp"
#include "cycles/predict.hpp"
#include "runtime/context.hpp"
#include "runtime/parallel.hpp"
#include "solve/planner.hpp"
#include "solve/skeleton_run.hpp"

namespace cycles {
namespace {

Prediction predict(Method method, const detail::Cost& cost, const Options& options,
                   const Forecast& machine) {
  return {
      .method = method,
      .states = cost.states,
      .seconds = cost.seconds_on(machine.threads, machine.ranks),
      .bytes = cost.bytes_on(machine.threads, machine.ranks),
      .device_bytes = cost.device_bytes / machine.ranks,
      .disk_bytes = options.keep ? cost.store_bytes : cost.disk_bytes,
      .fits = cost.bytes_on(machine.threads, machine.ranks) <= static_cast<double>(machine.memory)};
}

Prediction predict(const detail::Plan& plan, const Options& options, const Forecast& machine) {
  Prediction prediction = predict(method_of(plan), cost_of(plan), options, machine);
  if (const auto* const table = std::get_if<detail::TablePlan>(&plan)) {
    prediction.inner_edges = static_cast<unsigned>(table->layout.inner.size());
    prediction.symmetries = static_cast<unsigned>(table->layout.group.size());
  } else {
    prediction.symmetries =
        static_cast<unsigned>(std::get<detail::PartsPlan>(plan).layout.symmetries.size());
  }
  return prediction;
}

}  // namespace

Forecast forecast(const Position& position, const Options& options, unsigned ranks) {
  if (ranks == 0) throw InputError("a job has at least one rank");
  const Options each = detail::Context(options).options;
  const Options all = detail::pooled(each, ranks);
  Forecast result;
  result.ranks = ranks;
  result.rules = options.rules;
  result.threads = each.threads;
  result.memory = each.memory;
  result.gpu_memory = options.gpu_memory;
  if (position.finished()) return result;
  const detail::CompiledRules rules = detail::compile_rules(position);
  const auto by = [&](detail::Question question, Method method) {
    if (method == Method::skeleton || (method == Method::automatic && ranks == 1)) {
      Options chosen = each;
      chosen.method = method;
      if (const auto plan = plan_skeleton(position, question, chosen))
        return predict(Method::skeleton, plan->cost, all, result);
    }
    detail::Plan plan = make_plan(rules, question, method, all);
    if (auto* const table = std::get_if<detail::TablePlan>(&plan)) refine(*table, question, each);
    return predict(plan, all, result);
  };
  const Method method = options.method == Method::reference ? Method::automatic : options.method;
  const detail::Question winner =
      options.keep ? detail::store_question(position, options) : detail::winner_question(options);
  // A login node is shared, so the prediction does not take all the threads that it is made for.
  detail::with_threads(std::min(result.threads, 4U), [&] {
    try {
      result.winner = by(winner, method);
      const bool same_game = winner.rules == options.rules || position.board().cells().empty();
      if (!options.winner_only && !options.keep &&
          (!same_game || result.winner->method == Method::blocks)) {
        result.nimber = by({options.rules, 2}, method);
      }
      const bool has_cells = !position.board().cells().empty();
      const Method chosen = result.winner->method;
      const bool by_blocks = chosen == Method::parts || (chosen == Method::skeleton && has_cells);
      result.other = by(winner, by_blocks ? Method::blocks : Method::parts);
    } catch (const LimitError& error) {
      if (!result.winner) result.obstacle = error.what();
    }
  });
  return result;
}

}  // namespace cycles
