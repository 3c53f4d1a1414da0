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

/// Where a cell can be completed, the winner is plain. All that takes a run is the position after a
/// move that ends the threat, and there is at most one such move.
std::optional<Position> after_parry(const Position& position) {
  for (const Move move : position.legal_moves()) {
    Position child = position.after(move);
    if (!child.finished() && !child.can_complete_cell()) return child;
  }
  return std::nullopt;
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
  const auto request_at = [&](const Position& at, Question question) {
    Request request = request_for(at, question, options);
    request.machine.ranks = ranks;
    request.machine.has_workdir |= request.all_values = options.keep;
    return request;
  };
  const bool is_threat =
      !options.keep && options.rules != Rules::misere && position.can_complete_cell();
  const std::optional<Position> searched = is_threat ? after_parry(position) : position;
  // A login node is shared, so the prediction does not take all the threads that it is made for.
  with_threads(std::min(options.threads, 4U), [&] {
    try {
      if (searched) found.winner = predict(request_at(*searched, winner), closely);
      const bool same_game = winner.rules == options.rules || position.board().cells().empty();
      const bool nimber_takes_a_run = is_threat ? options.rules == Rules::standard
                                                : !(same_game && found.winner->finds_nimbers);
      if (!options.winner_only && !options.keep && nimber_takes_a_run)
        found.nimber = predict(request_at(position, {options.rules, 2}), closely);
      options.method = Method::automatic;
      if (closely && searched)
        found.other = predict(request_at(*searched, winner), closely, found.winner->method);
    } catch (const LimitError& error) {
      if (!found.winner) found.obstacle = error.what();
    }
  });
  return found;
}

}  // namespace cycles
