#include "store/stored_run.hpp"

#include <fmt/format.h>

#include <bit>
#include <system_error>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"
#include "cycles/units.hpp"
#include "ranks/orders.hpp"
#include "solver/chunks.hpp"
#include "store/format.hpp"
#include "store/passes.hpp"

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

SavedPlan plan_run(const Position& root, const Position& position, Question question, bool keep,
                   Context& context) {
  Context all(pooled(context.options, count_ranks(context.options)));
  const Plan plan = make_plan(compile_rules(position), question, context.options.method,
                              count_ranks(context.options) > 1 ? all : context, Storage::pieces);
  require_fit_on_ranks(cost_of(plan), context.options);
  Cost cost = cost_of(plan);
  if (keep) cost.disk_bytes = cost.store_bytes;
  const auto* const blocks = std::get_if<BlocksPlan>(&plan);
  using Layout = decltype(SavedPlan::layout);
  return {root,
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

Answer finish_with_repairs(RunFolder& folder, Placement placement, Context& context) {
  constexpr int kMostRepairs = 5;
  for (int repairs = 0;; ++repairs) {
    try {
      return (count_ranks(context.options) > 1 ? lead_passes : finish_passes)(folder, placement,
                                                                              context);
    } catch (const Damaged& damage) {
      if (repairs == kMostRepairs) throw;
      context.note(fmt::format("{}; what it held is computed again", damage.what()));
      folder.abandon();
      folder.state = RunFolder(folder.path()).state;
      folder.drop_damaged();
      folder.save();
    }
  }
}

Answer continue_run(RunFolder& folder, Context& context, std::vector<std::string>& notes) {
  const SavedPlan& plan = folder.plan();
  const Placement placement = place_run(context.options, plan.cost_in_pieces(), notes);
  context.copy_seconds = 0;
  context.moves = 0;
  try {
    folder.abandon();
    Answer found = finish_with_repairs(folder, placement, context);
    found.run.copy_seconds = context.copy_seconds;
    found.run.moves = context.moves;
    found.run.predicted_seconds = plan.cost.seconds_on(context.options.threads, found.run.ranks);
    found.run.predicted_bytes = plan.cost.bytes_on(context.options.threads, found.run.ranks);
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

Answer unsaved_answer(const Position& position, Question question, Context& context,
                      std::vector<std::string>& notes) {
  Answer found;
  with_threads(context.options.threads, [&] {
    const Stopwatch watch;
    context.begin_phase(Phase::forward, 0, 0);
    // Through its record, as the other ranks get it.
    RunFolder folder(
        {}, plan_from_json(plan_json(plan_run(position, position, question, false, context))), {});
    const double plan_seconds = watch.seconds();
    found = continue_run(folder, context, notes);
    found.run.plan_seconds = plan_seconds;
    for (auto& [move, bound] : found.children)
      move = translated(move, folder.plan().root.board(), position.board());
  });
  return found;
}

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
      const SavedPlan plan = plan_run(workdir.root(), position, question, keep, context);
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
