#include "store/stored_run.hpp"

#include <fmt/format.h>

#include <bit>
#include <system_error>

#include "cycles/errors.hpp"
#include "cycles/units.hpp"
#include "formats/text.hpp"
#include "solver/chunks.hpp"
#include "solver/parallel.hpp"
#include "store/stored_method.hpp"

namespace cycles::detail {
namespace {

/// Small beside the run, so that little memory will do, and yet not so many that a catalog is
/// large.
u64 piece_states(const Plan& plan, const Context& context) {
  const auto states = static_cast<u64>(std::min(cost_of(plan).states, 1e15));
  if (const auto* const blocks = std::get_if<BlocksPlan>(&plan)) {
    const u64 bytes = blocks->tables.view(OnHost{}).block_units() * sizeof(Unit);
    const u64 wanted =
        std::min(std::max(states >> 16, std::min(states >> 8, (u64{1} << 18) / bytes)),
                 (u64{16} << 20) / bytes);
    return context.batch(std::max(kChunkStates, std::bit_floor(wanted)));
  }
  return context.batch(std::clamp<u64>(std::bit_floor(states >> 10), 1 << 10, 1 << 18));
}

SavedPlan plan_run(const Workdir& workdir, const Position& position, Question question, bool keep,
                   Context& context) {
  const Plan plan = make_plan(compile_rules(position), question, context.options.method, context);
  Cost cost = cost_of(plan);
  if (keep) cost.disk_bytes = cost.store_bytes;
  const auto* const blocks = std::get_if<BlocksPlan>(&plan);
  using Layout = decltype(SavedPlan::layout);
  return {workdir.root(),
          context.options.rules,
          position,
          question,
          keep,
          context.options.digests,
          piece_states(plan, context),
          cost,
          blocks != nullptr
              ? Layout(BlocksLayout{blocks->split, blocks->rules, blocks->tables.fingerprint()})
              : Layout(std::get<PartsPlan>(plan).layout)};
}

void require_disk(const Workdir& workdir, const Cost& cost, u64 held, const Options& options) {
  const auto free = static_cast<double>(fs::space(workdir.path()).available + held);
  if (options.force || cost.disk_bytes <= free) return;
  throw LimitError(
      fmt::format("this needs about {} of disk, and {} has {} free; give a --workdir on a larger "
                  "disk{}; --force tries anyway",
                  format_bytes(cost.disk_bytes), printable(workdir.path().string()),
                  format_bytes(free), options.keep ? ", or leave out --keep" : ""));
}

class StoredRun {
 public:
  StoredRun(RunFolder& folder, Placement placement, Context& context)
      : folder_(folder),
        plan_(folder.plan()),
        placement_(placement),
        context_(context),
        method_(stored_method(folder, context)) {}

  Answer finish() {
    constexpr int kMostRepairs = 5;
    for (int repairs = 0;; ++repairs) {
      try {
        return run();
      } catch (const Damaged& damage) {
        if (repairs == kMostRepairs) throw;
        context_.note(fmt::format("{}; what it held is computed again", damage.what()));
        folder_.abandon();
        folder_.state = RunFolder(folder_.path()).state;
        folder_.drop_damaged();
        folder_.save();
      }
    }
  }

 private:
  Answer run() {
    Answer answer;
    RunReport& run = answer.run;
    method_->describe(run);
    Pace pace(folder_, context_);
    Stopwatch watch;
    const Catalog& catalog = folder_.state.catalog;
    const unsigned levels =
        std::visit([](const auto& layout) { return edges_of(layout) + 1; }, plan_.layout);
    context_.begin_phase(Phase::forward, levels,
                         static_cast<u64>(std::min(plan_.cost.states, 1e18)));
    context_.advance(count_states() -
                     (catalog.levels.empty() ? 0 : states_in(catalog.levels.back())));
    method_->forward(placement_, pace);
    run.forward_seconds = watch.lap();
    method_->backward(placement_, pace);
    read_answer(answer);
    run.backward_seconds = watch.lap();

    run.backend = placement_.backend;
    run.retrograde = placement_.retrograde;
    run.rules = plan_.question.rules;
    run.states = count_states();
    for (const Pieces& level :
         plan_.digests ? std::span(catalog.levels) : std::span<const Pieces>()) {
      LevelDigest& digest = run.digests.emplace_back(LevelDigest{states_in(level), 0});
      for (const Piece& piece : level) digest.hash += piece.digest;
    }
    folder_.state.answer = answer;
    if (!plan_.keep) {
      folder_.state.catalog = {};
      folder_.tidy();
    }
    folder_.save();
    run.disk_bytes = folder_.peak_bytes();
    run.bytes_written = folder_.packs.bytes_written();
    run.bytes_read = folder_.packs.bytes_read();
    return answer;
  }

  static unsigned edges_of(const BlocksLayout& layout) { return layout.split.outer_edges; }
  static unsigned edges_of(const PartsLayout& layout) { return layout.edges(); }

  static u64 states_in(const Pieces& level) {
    u64 states = 0;
    for (const Piece& piece : level) states += piece.states;
    return states;
  }

  [[nodiscard]] u64 count_states() const {
    u64 states = 0;
    for (const Pieces& level : folder_.state.catalog.levels) states += states_in(level);
    return states;
  }

  void read_answer(Answer& answer) {
    const auto value = [&](const Position& position) {
      if (const std::optional<Bound> bound = method_->find(position)) return *bound;
      throw std::logic_error("a child of the root is missing from its level");
    };
    answer.root = value(plan_.start);
    for (const Move move : plan_.start.legal_moves()) {
      const Position child = plan_.start.after(move);
      if (child.finished() ||
          (plan_.question.rules == Rules::no_death && child.can_complete_cell()))
        continue;
      answer.children.emplace_back(move, value(child));
    }
  }

  RunFolder& folder_;
  const SavedPlan& plan_;
  Placement placement_;
  Context& context_;
  std::unique_ptr<StoredMethod> method_;
};

Answer continue_run(RunFolder& folder, Context& context, std::vector<std::string>& notes) {
  const SavedPlan& plan = folder.plan();
  const Placement placement = place_run(context.options, plan.cost.core_seconds, notes);
  context.copy_seconds = 0;
  context.moves = 0;
  try {
    folder.abandon();
    Answer found = StoredRun(folder, placement, context).finish();
    found.run.copy_seconds = context.copy_seconds;
    found.run.moves = context.moves;
    found.run.predicted_seconds = plan.cost.core_seconds / context.options.threads;
    found.run.predicted_bytes = plan.cost.bytes;
    return found;
  } catch (const std::system_error& error) {
    folder.abandon();
    throw std::runtime_error(fmt::format(
        "{}; the work up to the last save is safe, and the same command goes on from there",
        error.what()));
  } catch (...) {
    folder.abandon();
    throw;
  }
}

void check_folder(RunFolder& folder, Question question, const Context& context) {
  const std::string label = printable(folder.path().string());
  const SavedPlan& plan = folder.plan();
  if (plan.question.cap < question.cap) {
    throw InputError(
        fmt::format("{} is a store of winners alone; give --winner, or another --workdir", label));
  }
  if (context.options.digests && !plan.digests)
    context.note(label + " was started without --digest, so it has none");
  const bool damaged = plan.keep && folder.state.answer && folder.drop_damaged() > 0;
  if (damaged || folder.lost_a_record()) {
    context.note(label + " is damaged; what was lost is computed again");
    folder.save();
  } else if (!folder.state.answer && !folder.state.catalog.levels.empty()) {
    context.note("going on from the work saved in " + label);
  }
}

}  // namespace

Answer stored_answer(const Workdir& workdir, const Position& position, Question question, bool keep,
                     Context& context, std::vector<std::string>& notes) {
  Answer found;
  RunFolder folder(keep ? workdir.path() / kStoreRun : workdir.folder_for(position, question));
  with_threads(context.options.threads, [&] {
    const Stopwatch watch;
    context.begin_phase(Phase::forward, 0, 0);
    if (folder.has_plan()) {
      check_folder(folder, question, context);
      if (!folder.state.answer)
        require_disk(workdir, folder.plan().cost, folder.packs.bytes_held(), context.options);
    } else {
      const SavedPlan plan = plan_run(workdir, position, question, keep, context);
      require_disk(workdir, plan.cost, 0, context.options);
      folder.start(plan);
    }
    const double plan_seconds = watch.seconds();
    found = folder.state.answer ? *folder.state.answer : continue_run(folder, context, notes);
    found.run.plan_seconds = plan_seconds;
  });
  if (!context.options.digests) found.run.digests.clear();
  for (auto& [move, bound] : found.children)
    move = translated(move, folder.plan().root.board(), position.board());
  return found;
}

}  // namespace cycles::detail
