#include "survey/shard_run.hpp"

#include "base/hash.hpp"
#include "base/message.hpp"
#include "runtime/context.hpp"
#include "solve/backends.hpp"

namespace cycles::detail {
namespace {

std::string hash_text(u64 hash) { return fmt::format("{:016x}", hash); }

}  // namespace

ShardRun::ShardRun(const Json& job, const SurveyOptions& options)
    : options_(options), output_(Job(job), options) {
  const Options& solve = options.solve;
  require_backend(solve.backend);
  ending_.shard = options.shard.value_or(Shard{});
  if (ending_.shard.index >= ending_.shard.count) throw InputError("there is no such shard");
  if (solve.workdir.empty()) {
    if (solve.time_limit)
      throw InputError(message("`time_limit` needs `workdir`, where the work is saved"));
    return;
  }
  // Through text, as the saved one came, in case a name in it is not UTF-8.
  journal_.emplace(Json::parse(job.dump(-1, ' ', false, Json::error_handler_t::replace)),
                   ending_.shard, solve);
  done_.items = saved_items_ = journal_->saved().items;
  ending_.totals = journal_->saved().ending.totals;
}

std::optional<ShardRun::Mark> ShardRun::deal(std::string_view identity) {
  const u64 item = dealt_.items++;
  dealt_.hash = hash_bytes(std::as_bytes(std::span(identity)), dealt_.hash);
  if (dealt_.items == saved_items_) resume();
  if (item % ending_.shard.count != ending_.shard.index) return std::nullopt;
  return !was_saved(dealt_) || journal_->saved().open.contains(item) ? std::optional(dealt_)
                                                                     : std::nullopt;
}

void ShardRun::require_checked() const {
  if (is_checked()) return;
  throw InputError(journal_->label() +
                   message(" holds work on more boards than these; give another `workdir`"));
}

void ShardRun::resume() {
  if (hash_text(dealt_.hash) != journal_->saved().ending.inputs)
    throw InputError(journal_->label() +
                     message(" holds work on other boards; give another `workdir`"));
  if (options_.solve.on_note)
    options_.solve.on_note("going on from the work saved in " + journal_->label());
  write_saved_rows();
  done_ = dealt_;
}

/// Up to the first item that is still to be done again.
void ShardRun::write_saved_rows() {
  SavedSurvey& saved = journal_->saved();
  saved.take_rows(0, saved.open.empty() ? saved_items_ : *saved.open.begin(),
                  [&](const Row& row) { output_.add(row); });
}

void ShardRun::commit_again(Mark mark, std::vector<Row> rows, const Totals& totals) {
  require_checked();
  SavedSurvey& saved = journal_->saved();
  const std::vector<u64> again(saved.open.begin(), saved.open.lower_bound(mark.items));
  // A row that has its winner is not given up for one that has nothing.
  for (const u64 item : again) {
    const auto fresh = std::ranges::find(rows, item, &Row::item);
    saved.take_rows(item, item + 1, [&](Row row) {
      if (fresh != rows.end() && fresh->status == RowStatus::too_large &&
          row.status == RowStatus::solved)
        *fresh = std::move(row);
    });
    saved.open.erase(item);
  }
  journal_->append({{"again", again}, {"totals", totals_json(totals)}}, rows);
  for (const Row& row : rows) {
    saved.take_rows(0, row.item, [&](const Row& earlier) { output_.add(earlier); });
    output_.add(row);
  }
  write_saved_rows();
}

void ShardRun::save(Mark mark, std::span<const Row> rows, const Totals& totals, bool finished) {
  Json step{
      {"items", mark.items}, {"inputs", hash_text(mark.hash)}, {"totals", totals_json(totals)}};
  if (finished) step["finished"] = true;
  journal_->append(step, rows);
  if (finished) journal_->close();
}

void ShardRun::commit(Mark mark, std::span<const Row> rows, const Totals& totals, u64 boards) {
  const std::size_t open_before = left_open_.size();
  for (const Row& row : rows) {
    if (journal_ && !is_settled(row, output_.job)) left_open_.insert(row.item);
  }
  // To fall short once more is no step forward.
  stepped_ = stepped_ || !was_saved(mark) || left_open_.size() == open_before;
  if (was_saved(mark)) {
    commit_again(mark, {rows.begin(), rows.end()}, totals);
  } else {
    if (journal_) save(mark, rows, totals, false);
    for (const Row& row : rows) output_.add(row);
    done_ = mark;
  }
  for (const auto& [edges, sum] : totals) ending_.totals[edges] += sum;
  boards_ += boards;
  if (options_.on_boards) options_.on_boards(boards_);
}

std::optional<double> ShardRun::seconds_left() const {
  const std::optional<double> limit = options_.solve.time_limit;
  return limit ? std::optional(std::max(0.0, *limit - since_start_.seconds())) : std::nullopt;
}

bool ShardRun::is_asked_to_stop() const {
  return options_.solve.stop != nullptr && *options_.solve.stop;
}

void ShardRun::poll() const {
  if (is_asked_to_stop()) throw Interrupted(StopReason::request);
  // Until the first step is made, the limit waits for the moment that a StopTimer allows.
  if (stepped_ && seconds_left() == 0) throw Interrupted(StopReason::time_limit);
}

SurveyResult ShardRun::complete(const std::function<void()>& work) {
  try {
    work();
  } catch (const Stopped&) {
    if (!journal_) throw;
    journal_->close();
    const bool is_late = !is_asked_to_stop() && options_.solve.time_limit;
    throw Stopped(fmt::format(
        "stopped {}; the work is saved in {}, and the same command goes on from there{}",
        is_late ? "at the time limit" : "on request", printable(options_.solve.workdir),
        is_late && !stepped_ ? "; no row was finished in this time, so the next one may need more"
                             : ""));
  }
  return finish();
}

SurveyResult ShardRun::finish() {
  require_checked();
  const Mark end = full() ? done_ : dealt_;
  if (journal_ && (!journal_->saved().finished || end.items > saved_items_))
    save(end, {}, sizes_, true);
  ending_.totals.merge(sizes_);
  ending_.inputs = hash_text(end.hash);
  SurveyResult result = output_.finish(ending_);
  result.boards = boards_;
  return result;
}

Options without_saving(Options options) {
  options.workdir.clear();
  options.time_limit.reset();
  options.save_every.reset();
  return options;
}

Options share_of(const Options& resolved) {
  Options share = without_saving(resolved);
  share.memory = std::max<u64>(1, share.memory / share.threads);
  share.threads = 1;
  share.ranks = nullptr;
  share.on_progress = nullptr;
  if (share.backend != Backend::thrust_host) share.backend = Backend::cpu;
  return share;
}

}  // namespace cycles::detail
