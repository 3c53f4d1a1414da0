#include "survey/shard_run.hpp"

#include <fmt/format.h>

#include "base/hash_bytes.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"
#include "engine/context.hpp"
#include "solve/backends.hpp"

namespace cycles::detail {
namespace {

std::string hash_text(u64 hash) { return fmt::format("{:016x}", hash); }

}  // namespace

ShardRun::ShardRun(const Json& job, const SurveyOptions& options)
    : options_(options), output_(job, options) {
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
  done_.items = journal_->saved.items;
  ending_.totals = journal_->saved.ending.totals;
}

std::optional<ShardRun::Mark> ShardRun::deal(std::string_view identity) {
  const u64 item = dealt_.items++;
  dealt_.hash = hash_bytes(std::as_bytes(std::span(identity)), dealt_.hash);
  if (journal_ && item + 1 == journal_->saved.items) resume();
  const bool saved = journal_ && item < journal_->saved.items;
  if (saved || item % ending_.shard.count != ending_.shard.index) return std::nullopt;
  return dealt_;
}

void ShardRun::resume() {
  if (hash_text(dealt_.hash) != journal_->saved.ending.inputs)
    throw InputError(journal_->label() +
                     message(" holds work on other boards; give another `workdir`"));
  if (options_.solve.on_note)
    options_.solve.on_note("going on from the work saved in " + journal_->label());
  for (const Json& row : std::exchange(journal_->saved.rows, {})) output_.add(row);
  done_ = dealt_;
}

void ShardRun::save(Mark mark, const std::vector<Json>& rows, const Totals& totals, bool finished) {
  Json step{{"items", mark.items},
            {"inputs", hash_text(mark.hash)},
            {"rows", rows},
            {"totals", totals_json(totals)}};
  if (finished) step["finished"] = true;
  journal_->append(step);
  if (finished) journal_->close();
}

void ShardRun::commit(Mark mark, const std::vector<Json>& rows, const Totals& totals, u64 boards) {
  if (journal_) save(mark, rows, totals, false);
  for (const Json& row : rows) output_.add(row);
  for (const auto& [edges, sum] : totals) ending_.totals[edges] += sum;
  done_ = mark;
  stepped_ = true;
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
  if (is_asked_to_stop()) throw Interrupted(Wish::stop_on_request);
  // However short the limit, each start gets a step further.
  if (stepped_ && seconds_left() == 0) throw Interrupted(Wish::stop_at_time_limit);
}

SurveyResult ShardRun::complete(const std::function<void()>& work) {
  try {
    work();
  } catch (const Stopped&) {
    if (!journal_) throw;
    journal_->close();
    const bool is_late = !is_asked_to_stop() && seconds_left() == 0;
    throw Stopped(fmt::format(
        "stopped {}; the work is saved in {}, and the same command goes on from there",
        is_late ? "at the time limit" : "on request", printable(options_.solve.workdir)));
  }
  return finish();
}

SurveyResult ShardRun::finish() {
  if (dealt_.items < done_.items)
    throw InputError(journal_->label() +
                     message(" holds work on more boards than these; give another `workdir`"));
  const Mark end = full() ? done_ : dealt_;
  if (journal_ && (!journal_->saved.finished || end.items > journal_->saved.items))
    save(end, {}, sizes_, true);
  ending_.totals.merge(sizes_);
  ending_.inputs = hash_text(end.hash);
  SurveyResult result = output_.finish(ending_);
  result.boards = boards_;
  return result;
}

Json failure_row(const std::string& board) {
  const auto row = [&](RowStatus status, std::string reason) {
    const std::string label = printable(board);
    if (!reason.starts_with(label)) reason = label + ": " + reason;
    return Json{{"board", board}, {"status", name_of(status)}, {"reason", reason}};
  };
  try {
    throw;
  } catch (const InputError& error) {
    return row(RowStatus::invalid, error.what());
  } catch (const LimitError& error) {
    return row(RowStatus::too_large, error.what());
  }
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
