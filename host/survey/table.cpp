// Quick rows are solved side by side, one for each thread. A long row waits its turn, and then has
// the whole machine.
#include <fmt/format.h>

#include <mutex>

#include "base/message.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "board/identity.hpp"
#include "board/position_json.hpp"
#include "cycles/errors.hpp"
#include "cycles/predict.hpp"
#include "cycles/report.hpp"
#include "cycles/units.hpp"
#include "engine/context.hpp"
#include "survey/shard_run.hpp"
#include "survey/table_rows.hpp"

namespace cycles {
namespace {

using namespace detail;

Json job_of(const TableRequest& request, const SurveyOptions& options,
            const std::vector<RowPlan>& rows) {
  std::string letters;
  std::size_t board_width = 0;
  std::size_t rogue_width = 0;
  for (const RowPlan& row : rows) {
    for (const auto& [letter, value] : row.letters) {
      if (letters.find(letter) == std::string::npos) letters += letter;
    }
    board_width = std::max(board_width, printable(row.name).size());
    rogue_width = std::max(rogue_width, row.rogue_names().size());
  }
  if (request.grid && (letters.size() != 2 || request.specs.size() != 1 || request.rogues ||
                       options.reading.all_embeddings))
    throw InputError(
        message("`grid` needs one family with just two ranges, and one board for each pair"));
  Json job{{"kind", "table"},
           {"rules", name_of(options.solve.rules)},
           {"winner_only", options.solve.winner_only},
           {"rogue", options.reading.rogue},
           {"folds", options.reading.folds},
           {"outer", options.reading.outer},
           {"grid", request.grid},
           {"letters", letters},
           {"board_width", board_width}};
  if (request.rogues) job["rogue_width"] = rogue_width;
  return job;
}

class Table {
 public:
  Table(const TableRequest& request, const SurveyOptions& options)
      : request_(request),
        options_(options),
        resolved_(Context(options.solve).options),
        rows_(plan_rows(request, options)),
        shard_run_(job_of(request, options, rows_), options) {}

  SurveyResult run() {
    for (const RowPlan& row : rows_) {
      const std::string identity =
          row.name + '\n' + row.rogue_names() + (row.base ? identity_of(*row.base) : "");
      if (const auto mark = shard_run_.deal(identity)) tasks_.push_back({&row, *mark});
      if (tasks_.size() == std::size_t{8} * resolved_.threads) run_tasks();
    }
    run_tasks();
    return shard_run_.finish();
  }

 private:
  struct Task {
    const RowPlan* row;
    ShardRun::Mark mark;
    Json result{};  ///< Null until it is solved.
    bool winner_only = false;
    bool worth_saving = false;
  };

  void run_tasks() {
    if (tasks_.empty()) return;
    shard_run_.poll();
    std::mutex mutex;
    with_threads(resolved_.threads, [&] {
      parallel_tasks(tasks_.size(), [&](u64 i) {
        Json result = solve_row(tasks_[i], false);
        const std::scoped_lock lock(mutex);
        tasks_[i].result = std::move(result);
        commit_solved();
      });
    });
    while (committed_ < tasks_.size()) {
      shard_run_.poll();
      Task& task = tasks_[committed_];
      task.result = solve_row(task, true);
      commit_solved();
      if (task.worth_saving) fs::remove_all(folder_of(task));
    }
    tasks_.clear();
    committed_ = 0;
  }

  void commit_solved() {
    for (; committed_ < tasks_.size() && !tasks_[committed_].result.is_null(); ++committed_) {
      const Task& task = tasks_[committed_];
      shard_run_.commit(task.mark, {task.result}, {}, task.result["status"] == "solved" ? 1 : 0);
    }
  }

  [[nodiscard]] fs::path folder_of(const Task& task) const {
    const Shard shard = options_.shard.value_or(Shard{});
    return fs::path(resolved_.workdir) /
           fmt::format("row-{}-of-shard-{}-of-{}", task.mark.items - 1, shard.index, shard.count);
  }

  /// Null if the row needs the whole machine and is not `alone`.
  Json solve_row(Task& task, bool alone) const {
    Json row = task.row->failure;
    std::optional<Position> position;
    try {
      if (row.is_null()) {
        position = task.row->position(options_.reading);
        if (!alone && !is_quick(*position, task)) return nullptr;
        const std::optional<Result> result =
            alone ? solve_alone(*position, task) : solve_beside(*position, task);
        if (!result) return nullptr;
        row = solved_row(*position, *result);
      }
    } catch (const std::runtime_error&) {
      row = position ? position_json(*position) : Json::object();
      row.update(failure_row(task.row->name));
    }
    row["letters"] = Json::object();
    for (const auto& [letter, value] : task.row->letters)
      row["letters"][std::string{letter}] = value;
    if (request_.rogues) row["rogue"] = task.row->rogue_names();
    row["item"] = task.mark.items - 1;
    return row;
  }

  [[nodiscard]] Json solved_row(const Position& position, const Result& result) const {
    Json row = Json::parse(result_json(position, result));
    const bool has_parity = resolved_.rules != Rules::misere && position.played().empty();
    row["breaks_parity"] =
        has_parity ? Json(result.mover_wins != (position.markable_edges() % 2 == 1)) : Json();
    row["status"] = name_of(RowStatus::solved);
    return row;
  }

  /// Also settles how the row is to be solved. Throws LimitError if it would take too long.
  bool is_quick(const Position& position, Task& task) const {
    constexpr std::size_t kAlwaysQuick = 16;
    constexpr double kQuickSeconds = 0.3;
    constexpr double kLongSeconds = 20;
    task.winner_only = resolved_.winner_only;
    const bool may_share = resolved_.backend != Backend::cuda;
    if (position.markable_edges() <= kAlwaysQuick) return may_share;
    Options one_core = share_of(resolved_);
    one_core.memory = resolved_.memory;
    const Forecast cost = forecast(position, one_core);
    if (!cost.winner || !cost.winner->fits) return false;
    const double limit = request_.max_seconds.value_or(HUGE_VAL) * resolved_.threads;
    if (cost.winner->seconds > limit) {
      throw LimitError(message("this would take about {}, which is over `max_seconds`",
                               format_seconds(cost.winner->seconds / resolved_.threads)));
    }
    const double seconds = cost.winner->seconds + (cost.nimber ? cost.nimber->seconds : 0);
    task.winner_only = task.winner_only || seconds > limit;
    // A workdir would send a row that does not fit to the disk, and a table marks such rows.
    task.worth_saving = !resolved_.workdir.empty() && resolved_.method != Method::reference &&
                        seconds > kLongSeconds * resolved_.threads &&
                        (!cost.nimber || cost.nimber->fits);
    return may_share && seconds < kQuickSeconds;
  }

  [[nodiscard]] std::optional<Result> solve_beside(const Position& position,
                                                   const Task& task) const {
    Options share = share_of(resolved_);
    share.winner_only = task.winner_only;
    try {
      Result result = solve(position, share);
      if (result.notes.empty()) return result;
    } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): it may fit when it is alone.
    }
    return std::nullopt;
  }

  [[nodiscard]] Result solve_alone(const Position& position, const Task& task) const {
    Options options = task.worth_saving ? resolved_ : without_saving(resolved_);
    options.winner_only = task.winner_only;
    if (task.worth_saving) {
      options.workdir = folder_of(task);
      options.time_limit = shard_run_.seconds_left();
    }
    Result result = solve(position, options);
    for (const std::string& note : result.notes) {
      if (options.on_note) options.on_note(printable(task.row->name) + ": " + note);
    }
    return result;
  }

  const TableRequest& request_;
  const SurveyOptions& options_;
  const Options resolved_;
  std::vector<RowPlan> rows_;
  ShardRun shard_run_;
  std::vector<Task> tasks_;
  std::size_t committed_ = 0;
};

}  // namespace

SurveyResult run_table(const TableRequest& request, const SurveyOptions& options) {
  return Table(request, options).run();
}

}  // namespace cycles
