#include "survey/row_task.hpp"

#include "analysis/proof_json.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "board/position_json.hpp"
#include "cycles/analysis.hpp"
#include "cycles/errors.hpp"
#include "cycles/predict.hpp"
#include "cycles/ranks.hpp"
#include "cycles/units.hpp"
#include "report/report_json.hpp"
#include "runtime/parallel.hpp"
#include "runtime/stopwatch.hpp"
#include "survey/batch_task.hpp"
#include "survey/shard_run.hpp"

namespace cycles::detail {
namespace {

Json pack_outcome(RowOutcome outcome) {
  return Json::array(
      {std::move(outcome.row), outcome.winner_only, outcome.worth_saving, outcome.needs_all_ranks});
}

class RowSolver {
 public:
  RowSolver(const TableRequest& request, const LoadOptions& reading, const Options& options,
            unsigned ranks)
      : request_(request), reading_(reading), options_(options), ranks_(ranks) {}

  [[nodiscard]] RowOutcome solve_if_quick(const RowPlan& row, const Json& found) const {
    RowOutcome outcome{.row = row.failure, .winner_only = options_.winner_only};
    if (!outcome.row.is_null()) return outcome;
    std::optional<Position> position;
    try {
      position = row.position(request_, reading_);
      if (!found.is_null()) {
        outcome.row = solved_row(*position, result_from_batch(*position, found, options_));
      } else if (is_quick(*position, outcome)) {
        solve_beside(*position, outcome);
      }
    } catch (const std::runtime_error&) {
      outcome.row = position ? with_proof(position_json(*position), *position) : Json::object();
      outcome.row.update(failure_row(row.name));
    }
    return outcome;
  }

  [[nodiscard]] RowOutcome solve_long(const RowPlan& row, const Options& options) const {
    const Position position = row.position(request_, reading_);
    RowOutcome outcome{.row = {},
                       .winner_only = options.winner_only,
                       .worth_saving = !options.workdir.empty(),
                       .needs_all_ranks = ranks_ > 1 && options.ranks == nullptr};
    try {
      const Result result = solve_what_fits(position, with_deadline(options));
      const bool lacks_nimber = !options.winner_only && !result.nimber && !result.notes.empty();
      if (lacks_nimber && outcome.needs_all_ranks) return outcome;
      for (const std::string& note : result.notes) {
        if (options.on_note) options.on_note(printable(row.name) + ": " + note);
      }
      outcome.row = solved_row(position, result);
    } catch (const LimitError&) {
      if (outcome.needs_all_ranks) return outcome;
      outcome.row = with_proof(position_json(position), position);
      outcome.row.update(failure_row(row.name));
    }
    return outcome;
  }

 private:
  /// Also settles how the row is to be solved. Throws LimitError if it would take too long.
  bool is_quick(const Position& position, RowOutcome& outcome) const {
    constexpr std::size_t kAlwaysQuick = 16;
    constexpr double kQuickSeconds = 0.3;
    const bool may_share = options_.backend != Backend::cuda;
    if (position.markable_edges() <= kAlwaysQuick) return may_share;
    Options one_core = share_of(options_);
    one_core.memory = options_.memory;
    one_core.workdir = options_.workdir;
    const Forecast cost = forecast(position, one_core);
    if (!cost.winner) return false;
    // With nowhere else to go, the solve will refuse it, and say what would fit.
    if (!cost.winner->fits && ranks_ == 1 && options_.workdir.empty()) return false;

    const auto threads_for = [&](bool fits) { return options_.threads * (fits ? 1 : ranks_); };
    const double limit = request_.max_seconds.value_or(HUGE_VAL);
    if (const double wait = cost.winner->seconds / threads_for(cost.winner->fits); wait > limit) {
      throw LimitError(
          message("this would take about {}, which is over `max_seconds`", format_seconds(wait)));
    }
    const double seconds = cost.winner->seconds + (cost.nimber ? cost.nimber->seconds : 0);
    const bool all_fits = cost.winner->fits && (!cost.nimber || cost.nimber->fits);
    outcome.winner_only = outcome.winner_only || seconds / threads_for(all_fits) > limit;
    const bool fits = outcome.winner_only ? cost.winner->fits : all_fits;
    outcome.needs_all_ranks = !fits && ranks_ > 1;
    outcome.worth_saving = !fits || seconds >= kQuickSeconds;
    return may_share && !outcome.worth_saving;
  }

  /// A prediction may be out, so a row that takes twice `max_seconds` is given up. Ranks that share
  /// a row cannot give up one by one.
  [[nodiscard]] Options with_deadline(Options options) const {
    if (!request_.max_seconds || (options.ranks != nullptr && options.ranks->size() > 1))
      return options;
    constexpr double kLeastSeconds = 1;
    options.on_progress = [limit = std::max(2 * *request_.max_seconds, kLeastSeconds),
                           watch = Stopwatch(), show = options.on_progress](const Progress& now) {
      if (watch.seconds() > limit)
        throw LimitError(message("this was given up after {}, as it is over `max_seconds`",
                                 format_seconds(limit)));
      if (show) show(now);
    };
    return options;
  }

  void solve_beside(const Position& position, RowOutcome& outcome) const {
    Options share = share_of(options_);
    share.winner_only = outcome.winner_only;
    try {
      if (const Result result = solve(position, with_deadline(share)); result.notes.empty())
        outcome.row = solved_row(position, result);
    } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): it may fit when it is alone.
    }
    outcome.worth_saving = outcome.row.is_null();
  }

  /// With a workdir, solve() fails if the nimber is out of reach. A row still wants its winner.
  static Result solve_what_fits(const Position& position, Options options) {
    try {
      return solve(position, options);
    } catch (const LimitError& error) {
      if (options.workdir.empty() || std::exchange(options.winner_only, true)) throw;
      Result result = solve(position, options);
      result.notes.emplace_back(error.what());
      return result;
    }
  }

  [[nodiscard]] Json solved_row(const Position& position, const Result& result) const {
    Json row = result_object(position, result);
    row["version"] = version();
    const bool has_parity = options_.rules != Rules::misere && position.played().empty();
    row["breaks_parity"] =
        has_parity ? Json(result.mover_wins != (row["markable_edges"].get<u64>() % 2 == 1))
                   : Json();
    if (request_.brainless) {
      const std::optional<Brainless> found = find_brainless(position, share_of(options_));
      row["brainless"] = found ? Json(found->holds) : Json();
    }
    row["status"] = name_of(RowStatus::solved);
    return with_proof(std::move(row), position);
  }

  [[nodiscard]] Json with_proof(Json row, const Position& position) const {
    if (request_.proofs)
      row["proof"] = proof_json(position.board(), find_proof(position, options_.rules));
    return row;
  }

  const TableRequest& request_;
  const LoadOptions& reading_;
  const Options& options_;
  unsigned ranks_;
};

Options long_row_options(const Json& task, const Options& given) {
  const fs::path folder = task.at("folder").get<std::string>();
  Options options = folder.empty() ? without_saving(given) : given;
  options.winner_only = task.at("winner_only");
  if (folder.empty()) return options;
  if (!fs::is_directory(folder.parent_path()))
    throw InputError(printable(folder.parent_path().string()) +
                     " is not there; all ranks must share the workdir's file system");
  options.workdir = folder;
  if (const Json& limit = task.at("time_limit"); !limit.is_null())
    options.time_limit = limit.get<double>();
  return options;
}

}  // namespace

Json quick_rows_task(std::vector<QuickRow> rows, std::optional<TableFormat> format) {
  Json task{{"format", or_null(format)}, {"quick_rows", Json::array()}};
  for (auto& [plan, found, labels] : rows)
    task["quick_rows"].push_back(
        Json::array({pack_row(*plan), std::move(found), std::move(labels)}));
  return task;
}

Json long_row_task(const RowPlan& row, bool winner_only, const std::string& folder,
                   std::optional<double> time_limit) {
  return {{"long_row", pack_row(row)},
          {"winner_only", winner_only},
          {"folder", folder},
          {"time_limit", or_null(time_limit)}};
}

Json do_row_task(const Json& task, const TableRequest& request, const LoadOptions& reading,
                 const Options& options, unsigned ranks) {
  if (is_batch_task(task)) return do_batch_task(task, options);
  const RowSolver solver(request, reading, options, ranks);
  if (task.contains("long_row")) {
    return Json::array({pack_outcome(
        solver.solve_long(unpack_row(task.at("long_row")), long_row_options(task, options)))});
  }
  const Json& rows = task.at("quick_rows");
  Json outcomes(rows.size(), Json());
  with_threads(options.threads, [&] {
    parallel_tasks(rows.size(), [&](u64 i) {
      const Json& row = rows.at(i);
      RowOutcome outcome = solver.solve_if_quick(unpack_row(row.at(0)), row.at(1));
      if (!outcome.row.is_null()) {
        outcome.row.update(row.at(2));
        if (const Json& format = task.at("format"); !format.is_null()) abridge(outcome.row, format);
      }
      outcomes[i] = pack_outcome(std::move(outcome));
    });
  });
  return outcomes;
}

RowOutcome unpack_outcome(Json packed) {
  return {std::move(packed.at(0)), packed.at(1), packed.at(2), packed.at(3)};
}

}  // namespace cycles::detail
