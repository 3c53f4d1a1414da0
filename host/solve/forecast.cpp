// Asks the planner what a solve would cost, and solves nothing.
#include "cycles/predict.hpp"
#include "runtime/parallel.hpp"
#include "solve/planner.hpp"

namespace cycles {
namespace {

using namespace detail;

Prediction predict(const Request& request, bool closely, Method barred = Method::automatic) {
  const std::unique_ptr<Plan> plan = choose_plan(request, barred);
  if (closely) plan->refine(request);
  const Price price = plan->price(request.machine, Backend::cpu);
  Machine saving = request.machine;
  saving.has_workdir = true;
  saving.seconds_to_a_save = 0;
  return {.method = plan->method,
          .inner_edges = plan->inner_edges,
          .symmetries = plan->symmetries,
          .states = plan->cost.states,
          .seconds = price.seconds,
          .bytes = price.bytes,
          .device_bytes = plan->cost.device_bytes / saving.ranks,
          .disk_bytes = plan->price(saving, Backend::cpu).disk_bytes,
          .fits = price.bytes <= saving.memory,
          .gpu_seconds = plan->price(request.machine, Backend::cuda).seconds,
          .finds_nimbers = !plan->has_cap};
}

}  // namespace

Forecast forecast(const Position& position, const Options& options, unsigned ranks) {
  if (ranks == 0) throw InputError("a job has at least one rank");
  return plan_solve(position, options, ranks, true);
}

Forecast detail::plan_solve(const Position& position, const Options& given, unsigned ranks,
                            bool closely) {
  Options options = with_defaults(given);
  if (options.method == Method::reference) options.method = Method::automatic;
  Forecast found{
      options.rules, ranks, options.threads, options.memory, options.gpu_memory, {}, {}, {}, {}};
  if (position.finished()) return found;

  const Question winner =
      options.keep ? store_question(position, options) : winner_question(options);
  Request request = request_for(position, winner, options);
  request.machine.ranks = ranks;
  request.machine.has_workdir |= request.all_values = options.keep;
  // A login node is shared, so the prediction does not take all the threads that it is made for.
  with_threads(std::min(options.threads, 4U), [&] {
    try {
      found.winner = predict(request, closely);
      const bool same_game = winner.rules == options.rules || position.board().cells().empty();
      if (!options.winner_only && !options.keep && !(same_game && found.winner->finds_nimbers)) {
        Request nimber = request;
        nimber.question = {options.rules, 2};
        found.nimber = predict(nimber, closely);
      }
      options.method = Method::automatic;
      if (closely) found.other = predict(request, closely, found.winner->method);
    } catch (const LimitError& error) {
      if (!found.winner) found.obstacle = error.what();
    }
  });
  return found;
}

}  // namespace cycles
