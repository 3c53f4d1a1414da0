#include "cycles/solve.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/message.hpp"
#include "cycles/errors.hpp"
#include "cycles/notation.hpp"
#include "cycles/predict.hpp"
#include "cycles/units.hpp"
#include "methods/question.hpp"
#include "runtime/stopwatch.hpp"

namespace cycles {
namespace {

/// Without death moves there are far fewer positions, so that nimber is often within reach.
std::string cost_without_deaths(const Position& position, Options options) {
  if (options.rules != Rules::standard || position.board().cells().empty() ||
      position.can_complete_cell())
    return {};
  options.rules = Rules::no_death;
  const Forecast cost = forecast(position, options);
  const std::optional<Prediction>& run = cost.nimber ? cost.nimber : cost.winner;
  if (!run) return {};
  return detail::message(
      "; the nimber under `rules = no-death`, which may differ, takes about {} and {} or more",
      format_seconds(run->seconds), format_bytes(run->bytes));
}

void find_nimber(Solution& solution, const Position& position, const Options& options,
                 Result& result) {
  try {
    result.nimber = solution.nimber(position);
  } catch (const LimitError& error) {
    const std::string text = fmt::format("the nimber is out of reach: {}{}", error.what(),
                                         cost_without_deaths(position, options));
    if (options.method != Method::automatic || !options.workdir.empty())
      throw LimitError(detail::message("{}; `winner_only` fits", text));
    result.notes.push_back(text);
  }
}

}  // namespace

Result detail::result_of(const Position& position, Rules rules, bool mover_wins,
                         const std::vector<Move>& winning_moves) {
  Result result;
  result.rules = rules;
  result.mover_wins = mover_wins;
  result.winner =
      mover_wins == (position.to_move() == Player::first) ? Player::first : Player::second;
  std::vector<std::pair<std::string, Move>> written;
  for (const Move move : winning_moves)
    written.emplace_back(format_move(position.board(), move), move);
  std::ranges::sort(written);
  for (const auto& [text, move] : written) result.winning_moves.push_back(move);
  return result;
}

Result solve(const Position& position, const Options& options) {
  Solution solution(options);
  return solve(position, solution);
}

Result solve(const Position& position, Solution& solution,
             const std::function<void(const Result&)>& on_winner) {
  const detail::Stopwatch watch;
  const Options& options = solution.options();
  const bool mover_wins = solution.mover_wins(position);
  Result result =
      detail::result_of(position, options.rules, mover_wins, solution.winning_moves(position));
  if (on_winner) on_winner(result);
  if (!options.winner_only) find_nimber(solution, position, options, result);

  result.runs = solution.runs();
  result.method = options.method == Method::automatic ? Method::parts : options.method;
  if (!result.runs.empty()) {
    result.method = result.runs.back().method;
    result.backend = result.runs.back().backend;
  }
  for (const std::string& note : solution.notes()) {
    if (std::ranges::find(result.notes, note) == result.notes.end()) result.notes.push_back(note);
  }
  result.peak_bytes = solution.peak_bytes();
  result.seconds = watch.seconds();
  return result;
}

}  // namespace cycles
