#include "solver/methods.hpp"

#include <fmt/core.h>

#include "cycles/errors.hpp"
#include "cycles/predict.hpp"
#include "cycles/units.hpp"
#include "solver/blocks/blocks.hpp"
#include "solver/parallel.hpp"
#include "solver/stopwatch.hpp"

namespace cycles {
namespace detail {

Question winner_question(const Options& options) {
  const bool skip_deaths = options.rules == Rules::standard && options.reductions.death_moves;
  return {skip_deaths ? Rules::no_death : options.rules, 1};
}

Answer answer(const Position& position, Question question, Context& context,
              std::vector<std::string>& notes) {
  Answer found;
  with_threads(context.options.threads, [&] {
    const Stopwatch watch;
    context.begin_phase(Phase::forward, 0, 0);
    const BlocksPlan plan = plan_blocks(compile_rules(position), question, context);
    const double plan_seconds = watch.seconds();
    // An estimate can be off, so only a job far over the budget is refused on its word.
    if (plan.cost.bytes > 4.0 * static_cast<double>(context.memory.limit()) + 0x1p30) {
      throw LimitError(fmt::format("this needs about {} of memory, and the budget is {}",
                                   format_bytes(plan.cost.bytes),
                                   format_bytes(context.memory.limit())));
    }
    const Placement placement = place_run(context.options, plan.cost.core_seconds, notes);
    found = run_blocks(plan, placement, context);
    found.run.backend = placement.backend;
    found.run.retrograde = placement.retrograde;
    found.run.rules = question.rules;
    found.run.plan_seconds = plan_seconds;
  });
  return found;
}

}  // namespace detail

Forecast forecast(const Position& position, const Options& options) {
  detail::Context context(options);
  Forecast result;
  result.rules = options.rules;
  result.threads = context.options.threads;
  result.memory = context.options.memory;
  if (position.finished()) return result;
  const auto predict = [&](detail::Question question) {
    const detail::BlocksPlan plan = plan_blocks(detail::compile_rules(position), question, context);
    return Prediction{.method = Method::blocks,
                      .inner_edges = plan.split.inner_edges(),
                      .symmetries = static_cast<unsigned>(plan.split.group.size()),
                      .states = plan.cost.states,
                      .seconds = plan.cost.core_seconds / result.threads,
                      .bytes = plan.cost.bytes,
                      .fits = plan.cost.bytes <= static_cast<double>(result.memory)};
  };
  try {
    detail::with_threads(std::min(result.threads, 4U), [&] {
      result.winner = predict(detail::winner_question(options));
      if (!options.winner_only) result.nimber = predict({options.rules, 2});
    });
  } catch (const LimitError& error) {
    result.obstacle = error.what();
  }
  return result;
}

}  // namespace cycles
