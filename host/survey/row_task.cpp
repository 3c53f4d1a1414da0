#include "survey/row_task.hpp"

#include "base/message.hpp"
#include "cycles/analysis.hpp"
#include "cycles/units.hpp"
#include "runtime/parallel.hpp"
#include "solve/planner.hpp"
#include "survey/shard_run.hpp"
#include "survey/shared_rows.hpp"

namespace cycles::detail {
namespace {

class RowSolver {
 public:
  RowSolver(const TableTask& task, const TableRequest& request, const LoadOptions& reading,
            const Options& options, unsigned ranks)
      : task_(task), request_(request), reading_(reading), options_(options), ranks_(ranks) {}

  [[nodiscard]] RowOutcome solve_if_quick(const RowTask& task) const {
    RowOutcome outcome{.row = {}, .winner_only = options_.winner_only};
    std::optional<Position> position;
    std::optional<Failure> failure = task.plan.failure;
    std::optional<Result> result;
    try {
      if (!failure) position = task.plan.position(request_, reading_);
      if (task.found) {
        result = result_from_batch(*position, *task.found, options_);
      } else if (position && is_quick(*position, outcome)) {
        result = solve_beside(*position, outcome.winner_only);
        outcome.worth_saving = !result;
      }
    } catch (const std::runtime_error&) {
      failure = failure_of(task.plan.name);
    }
    if (result || failure) outcome.row = row_of(task, std::move(position), result, failure);
    return outcome;
  }

  [[nodiscard]] RowOutcome solve_long(const RowTask& task) const {
    const Position position = task.plan.position(request_, reading_);
    const Options options = long_row_options();
    RowOutcome outcome{.row = {},
                       .winner_only = options.winner_only,
                       .worth_saving = !options.workdir.empty(),
                       .needs_all_ranks = ranks_ > 1 && options.ranks == nullptr};
    try {
      const Result result = solve_what_fits(position, options);
      const bool lacks_nimber = !options.winner_only && !result.nimber && !result.notes.empty();
      if (lacks_nimber && outcome.needs_all_ranks) return outcome;
      for (const std::string& note : result.notes) {
        if (options.on_note) options.on_note(printable(task.plan.name) + ": " + note);
      }
      outcome.row = row_of(task, position, result, {});
    } catch (const LimitError&) {
      if (!outcome.needs_all_ranks)
        outcome.row = row_of(task, position, {}, failure_of(task.plan.name));
    }
    return outcome;
  }

 private:
  /// Asks the planner, and so also settles how the row is to be solved. Throws LimitError if the
  /// row would take too long.
  bool is_quick(const Position& position, RowOutcome& outcome) const {
    constexpr std::size_t kAlwaysQuick = 16;
    constexpr double kQuickSeconds = 0.3;
    const bool may_share = options_.backend != Backend::cuda;
    if (position.markable_edges() <= kAlwaysQuick || position.finished()) return may_share;
    Options one_core = share_of(options_);
    one_core.memory = options_.memory;
    one_core.workdir = options_.workdir;
    const Forecast cost = plan_solve(position, one_core, 1, false);
    const Prediction winner = cost.winner.value_or(Prediction{.fits = true});
    // With nowhere else to go, the solve will refuse the row, and say what would fit.
    if (!cost.obstacle.empty() || (!winner.fits && ranks_ == 1 && options_.workdir.empty()))
      return false;
    const auto threads_for = [&](bool fits) { return options_.threads * (fits ? 1 : ranks_); };
    const double limit = request_.max_seconds.value_or(HUGE_VAL);
    if (const double wait = winner.seconds / threads_for(winner.fits); wait > limit)
      throw LimitError(
          message("this would take about {}, which is over `max_seconds`", format_seconds(wait)));
    const double seconds = winner.seconds + (cost.nimber ? cost.nimber->seconds : 0);
    const bool all_fits = winner.fits && (!cost.nimber || cost.nimber->fits);
    outcome.winner_only = outcome.winner_only || seconds / threads_for(all_fits) > limit;
    const bool fits = outcome.winner_only ? winner.fits : all_fits;
    outcome.needs_all_ranks = !fits && ranks_ > 1;
    outcome.worth_saving = !fits || seconds >= kQuickSeconds;
    return may_share && !outcome.worth_saving;
  }

  /// A prediction may be out, so a row that takes twice `max_seconds` is given up. Ranks that share
  /// a row cannot give up one by one.
  [[nodiscard]] Result solve_in_time(const Position& position, Options options) const {
    if (!request_.max_seconds || count_ranks(options) > 1) return solve(position, options);
    const StopTimer deadline(options.stop, 2 * *request_.max_seconds);
    const std::atomic<bool>* const given = std::exchange(options.stop, deadline.flag());
    try {
      return solve(position, options);
    } catch (const Stopped&) {
      if (!*deadline.flag() || (given != nullptr && *given)) throw;
      throw LimitError(message("this was given up after {}, as it is over `max_seconds`",
                               format_seconds(2 * *request_.max_seconds + kSecondsForAFirstStep)));
    }
  }

  [[nodiscard]] std::optional<Result> solve_beside(const Position& position,
                                                   bool winner_only) const {
    Options share = share_of(options_);
    share.winner_only = winner_only;
    try {
      if (Result result = solve_in_time(position, share); result.notes.empty()) return result;
    } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): it may fit when it is alone.
    }
    return std::nullopt;
  }

  /// With a workdir, solve() fails if the nimber is out of reach. A row still wants its winner.
  [[nodiscard]] Result solve_what_fits(const Position& position, Options options) const {
    try {
      return solve_in_time(position, options);
    } catch (const LimitError& error) {
      if (options.workdir.empty() || std::exchange(options.winner_only, true)) throw;
      Result result = solve_in_time(position, options);
      result.notes.emplace_back(error.what());
      return result;
    }
  }

  [[nodiscard]] Options long_row_options() const {
    Options options = task_.folder.empty() ? without_saving(options_) : options_;
    options.winner_only = task_.winner_only;
    if (task_.folder.empty()) return options;
    if (const fs::path workdir = fs::path(task_.folder).parent_path(); !fs::is_directory(workdir))
      throw InputError(printable(workdir.string()) +
                       " is not there; all ranks must share the workdir's file system");
    options.workdir = task_.folder;
    if (task_.time_limit) options.time_limit = task_.time_limit;
    return options;
  }

  [[nodiscard]] Row row_of(const RowTask& task, std::optional<Position> position,
                           const std::optional<Result>& result,
                           const std::optional<Failure>& failure) const {
    Row row = labelled_row(task.plan, request_, reading_);
    row.item = task.item;
    row.rules = options_.rules;
    if (failure) row.fail(*failure);
    std::optional<Proof> proof;
    if (position) {
      row.set_position(std::move(*position));
      if (request_.proofs) proof = find_proof(*row.position, row.rules);
      if (proof) row.proved_winner = proof->winner;
    }
    if (result) {
      row.board = row.position->board().name();
      row.winner = result->winner;
      row.nimber = result->nimber;
      row.winning_moves = result->winning_moves;
      if (row.rules != Rules::misere && row.position->played().empty())
        row.breaks_parity = result->mover_wins != (*row.markable_edges % 2 == 1);
      const auto found =
          request_.brainless ? find_brainless(*row.position, share_of(options_)) : std::nullopt;
      if (found) row.brainless = found->holds;
    }
    if (task_.needs_json) record_table_row(row, request_, result ? &*result : nullptr, proof);
    return row;
  }

  const TableTask& task_;
  const TableRequest& request_;
  const LoadOptions& reading_;
  const Options& options_;
  unsigned ranks_;
};

}  // namespace

TableDone do_table_task(const TableTask& task, const TableRequest& request,
                        const LoadOptions& reading, Options options, unsigned ranks) {
  options.rules = task.rules;
  options.memory -= std::min(options.memory / 2, task.listed_bytes);
  if (!task.batch.empty()) return {solve_batch(task.batch, options), {}};
  const RowSolver solver(task, request, reading, options, ranks);
  if (task.long_row) return {{}, {solver.solve_long(*task.long_row)}};
  std::vector<RowOutcome> outcomes(task.quick_rows.size());
  with_threads(options.threads, [&] {
    parallel_tasks(outcomes.size(),
                   [&](u64 i) { outcomes[i] = solver.solve_if_quick(task.quick_rows[i]); });
  });
  return {{}, std::move(outcomes)};
}

}  // namespace cycles::detail
