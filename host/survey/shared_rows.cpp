#include "survey/shared_rows.hpp"

#include "methods/skeleton/method.hpp"
#include "runtime/parallel.hpp"
#include "solve/backends.hpp"
#include "solve/planner.hpp"

namespace cycles::detail {

namespace {

Rules rules_of_batches(const Options& options) {
  return options.winner_only ? winner_question(options).rules : options.rules;
}

std::vector<BatchAnswer> solve_members(std::span<const skeleton::Skeleton> batch,
                                       Context& context) {
  const Stopwatch watch;
  const skeleton::Form& form = batch[0].form;
  const Rules rules = rules_of_batches(context.options);
  const std::vector<skeleton::Shape> shapes = all_shapes(form, rules, ~std::size_t{0}).value();
  Reaches reach(form.threads.size());
  std::vector<const skeleton::Skeleton*> members;
  for (const skeleton::Skeleton& member : batch) {
    members.push_back(&member);
    for (std::size_t i = 0; const skeleton::Reach& own : reach_of(member)) reach[i++].take_in(own);
  }
  std::optional<skeleton::Nimbers> nimbers;
  run_placed(
      predict(form, reach, shapes, rules), Method::skeleton, context,
      [&](Placement placement) { nimbers.emplace(members, shapes, rules, placement, context); });
  const double seconds_each = watch.seconds() / static_cast<double>(batch.size());
  std::vector<BatchAnswer> found(batch.size());
  parallel_tasks(batch.size(), [&](u64 i) {
    found[i] = {
        nimbers->of(batch[i]), {}, nimbers->report().backend, seconds_each, context.memory.peak()};
    if (found[i].nimber == 0) return;
    for (const auto& [dart, after] : nimbers->options_of(batch[i])) {
      if (after == 0) found[i].winning.push_back(dart);
    }
  });
  return found;
}

}  // namespace

std::vector<BatchAnswer> solve_batch(std::span<const skeleton::Skeleton> batch, Options options) {
  options.ranks = nullptr;
  options.time_limit.reset();
  Context context(options);
  std::vector<BatchAnswer> found;
  try {
    with_threads(options.threads, [&] { found = solve_members(batch, context); });
  } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): each row may fit alone.
  }
  for (const std::string& note : context.notes) context.note(note);
  return found;
}

Result result_from_batch(const Position& position, const BatchAnswer& found,
                         const Options& options) {
  std::vector<Move> winning;
  for (const Dart dart : found.winning) winning.push_back(position.patterns().move_of(dart));
  Result result = result_of(position, options.rules, found.nimber != 0, winning);
  if (!options.winner_only) result.nimber = found.nimber;
  result.method = Method::skeleton;
  result.backend = found.backend;
  result.seconds = found.seconds;
  result.peak_bytes = found.peak_bytes;
  return result;
}

SharedRows::SharedRows(std::span<const RowPlan* const> rows, const TableRequest& request,
                       const LoadOptions& reading, const Options& options)
    : rows_(rows), request_(request), reading_(reading), options_(options) {
  if (rows.size() > 1 && skeleton::is_allowed(rules_of_batches(options), options))
    with_threads(options.threads, [&] { find_batches(); });
  found_.resize(size());
}

void SharedRows::find_batches() {
  find_skeletons();
  std::map<skeleton::Form, std::vector<std::size_t>> by_form;
  for (std::size_t row = 0; row < size(); ++row) {
    if (skeletons_[row]) by_form[skeletons_[row]->form].push_back(row);
  }
  const double most_seconds = request_.max_seconds.value_or(HUGE_VAL);
  const double to_a_save = std::min(options_.save_every.value_or(kUsualSaveInterval),
                                    options_.time_limit.value_or(HUGE_VAL) / 2);
  for (auto& [form, alike] : by_form) {
    // A batch cannot be saved, so rows that could be saved sooner do not wait for long ones.
    if (!options_.workdir.empty()) add_batches(form, alike, std::min(most_seconds, to_a_save));
    add_batches(form, alike, most_seconds);
  }
  std::ranges::sort(batches_);
}

void SharedRows::find_skeletons() {
  // Each skeleton is here, in its task and in the rank that solves it, and then has an answer.
  constexpr u64 kBytesARow = 2000;
  constexpr u64 kBytesAnEdge = 20;
  constexpr std::size_t kRowsAtOnce = 256;
  const Context context(options_);
  while (skeletons_.size() < rows_.size() && held_bytes_ <= options_.memory / 4) {
    const std::size_t first = skeletons_.size();
    skeletons_.resize(std::min(first + kRowsAtOnce, rows_.size()));
    parallel_tasks(skeletons_.size() - first, [&](u64 i) {
      if (context.stop_reason() != StopReason::request) find_skeleton(first + i);
    });
    for (const auto& skeleton : std::span(skeletons_).subspan(first))
      held_bytes_ += skeleton ? kBytesARow + kBytesAnEdge * skeleton->edges() : sizeof(skeleton);
  }
  rows_ = rows_.first(skeletons_.size());
}

void SharedRows::find_skeleton(std::size_t row) {
  if (rows_[row]->failure) return;
  try {
    if (const auto board = rows_[row]->plain_board(request_, reading_)) {
      skeletons_[row] = skeleton::skeleton_of(*board);
      return;
    }
    const Position position = rows_[row]->position(request_, reading_);
    if (position.played().empty() || (!position.finished() && !position.can_complete_cell()))
      skeletons_[row] = skeleton::skeleton_of(position.board(), position.arrows());
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): its own turn reports it.
  }
}

void SharedRows::add_batches(const skeleton::Form& form, std::vector<std::size_t>& alike,
                             double most_seconds) {
  if (alike.size() < 2) return;
  const Rules rules = rules_of_batches(options_);
  const auto longest =
      std::ranges::max(alike, {}, [&](std::size_t row) { return skeletons_[row]->edges(); });
  const auto shapes = shapes_if_suited(*skeletons_[longest], rules, options_);
  if (!shapes) return;
  std::vector<Reaches> reaches;
  for (const std::size_t row : alike) reaches.push_back(reach_of(*skeletons_[row]));

  const auto seconds = [&](const Reaches& reach) -> std::optional<double> {
    if (options_.stop != nullptr && *options_.stop) return std::nullopt;
    const Cost cost = predict(form, reach, *shapes, rules);
    const bool is_slow =
        price_in_memory(cost, machine_of(options_), Backend::cpu).seconds > most_seconds;
    if (is_slow ||
        cost.bytes + static_cast<double>(held_bytes_) > static_cast<double>(options_.memory))
      return std::nullopt;
    return cost.core_seconds;
  };
  const auto is_worthwhile = [&](std::span<const std::size_t> batch, const Reaches& reach) {
    // One by one, a batch's rows take on average about this share of the time of its costliest.
    constexpr double kShare = 0.25;
    constexpr double kSecondsToPlan = 0.01;
    const double runs = std::max(1.0, kShare * static_cast<double>(batch.size()));
    const double seconds_each = predict(form, reach, *shapes, rules).core_seconds / runs;
    if (options_.method == Method::skeleton || seconds_each < kSecondsToPlan) return true;
    const Position costliest = rows_[alike[batch[0]]]->position(request_, reading_);
    try {
      const Request request =
          request_for(costliest, {rules, options_.winner_only ? 1U : 2U}, options_);
      const Cost rival = choose_plan(request, Method::skeleton)->cost;
      return rival.bytes > request.machine.memory || seconds_each < rival.core_seconds;
    } catch (const LimitError&) {
      return true;
    }
  };
  for (std::vector<std::size_t>& batch : cover_rows(reaches, {seconds, is_worthwhile})) {
    for (std::size_t& row : batch) row = alike[row];
    shared_.insert(batch.begin(), batch.end());
    std::ranges::sort(batch);
    batches_.push_back(std::move(batch));
  }
  std::erase_if(alike, [&](std::size_t row) { return has(row); });
}

void SharedRows::solve_before(std::size_t end, TableQueue& queue,
                              const std::function<TableTask()>& new_task) {
  const std::size_t first = next_batch_;
  while (next_batch_ < batches_.size() && batches_[next_batch_][0] < end) ++next_batch_;
  const std::size_t count =
      std::min(round_up(next_batch_ - first, queue.size()), batches_.size() - first);
  next_batch_ = first + count;
  queue.deal(
      count,
      [&](std::size_t i) {
        TableTask task = new_task();
        for (const std::size_t row : batches_[first + i])
          task.batch.push_back(std::move(*skeletons_[row]));
        return task;
      },
      [&](std::size_t i, TableDone done) {
        for (std::size_t k = 0; k < done.answers.size(); ++k)
          found_[batches_[first + i][k]] = std::move(done.answers[k]);
      });
}

}  // namespace cycles::detail
