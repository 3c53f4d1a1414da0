#include "solve/answer.hpp"

#include <fmt/format.h>

#include <bit>
#include <ranges>
#include <system_error>

#include "base/message.hpp"
#include "base/text.hpp"
#include "board/identity.hpp"
#include "cycles/units.hpp"
#include "methods/blocks/cost.hpp"
#include "saving/orders.hpp"
#include "solve/backends.hpp"
#include "solve/planner.hpp"
#include "solve/skeleton_run.hpp"

namespace cycles::detail {
namespace {

/// Pieces are small beside the memory, and yet not so many that the catalog is large.
u64 piece_states(const Plan& plan, bool in_pieces, const Context& context) {
  if (method_of(plan) == Method::blocks) return context.batch(kLineBits);
  if (!in_pieces) return Keeping::kWholeLevel;
  constexpr double kPieces = 1024;
  const double wanted = std::clamp<double>(cost_of(plan).states / kPieces, 1 << 10, 1 << 18);
  return context.batch(std::bit_floor(static_cast<u64>(wanted)));
}

/// Ranks keep the levels of the parts method in memory, even with a workdir.
void require_fit_on_ranks(const Plan& plan, const Options& options) {
  const bool is_table = method_of(plan) == Method::blocks;
  if (is_table && !options.workdir.empty()) return;
  const Cost& cost = cost_of(plan);
  const unsigned ranks = count_ranks(options);
  const auto budget = static_cast<double>(options.memory);
  const double bytes = cost.bytes_on(options.threads, ranks);
  if (options.force || bytes <= kDoubt * budget) return;
  throw LimitError(message(
      "this needs about {} of memory on each of {} ranks, and the budget is {}; what would "
      "fit: more ranks or more `memory` (a prediction takes `ranks`), or {}"
      "a `workdir`; `force` tries anyway",
      format_bytes(bytes), ranks, format_bytes(budget), is_table ? "" : "one process with "));
}

/// A table that the GPU holds takes little of the host's memory.
bool stays_on_the_gpu(const Plan& plan, Context& context) {
  if (method_of(plan) != Method::blocks) return false;
  if (context.gpu_start.valid()) context.gpu_start.wait();
  return place_run(cost_of(plan), Method::blocks, context).backward() == Backend::cuda &&
         cost_of(plan).device_bytes <= kDoubt * static_cast<double>(gpu_capacity(context.options));
}

/// A saved run names its darts by the vertex numbers of the file that began it, and the same board
/// may come back with its lines in another order.
bool has_same_darts(const TableLayout& layout, const CompiledRules& rules) {
  const CompiledRules present = in_canonical_order(rules);
  return layout.rules.moves == present.moves &&
         std::ranges::is_permutation(layout.rules.patterns, present.patterns);
}

/// Keeps to a table that is glued already, if that fits.
Plan choose_plan(const CompiledRules& rules, Question question,
                 const std::optional<GluedTable>& glued, Context& context) {
  const Options& options = context.options;
  if (glued && has_same_darts(glued->layout, rules)) {
    TablePlan again{glued->layout, refill_cost(glued->layout, glued->table, question)};
    if (again.cost.bytes <= static_cast<double>(options.memory)) return again;
  }
  return make_plan(rules, question, options.method, pooled(options, count_ranks(options)),
                   [&](const Cost& rough) {
                     if (options.backend == Backend::automatic &&
                         gpu_would_pay(rough, Method::blocks, options.threads))
                       start_gpu(context);
                   });
}

RunPlan plan_run(const Position& root, const Position& start, Question question, bool keep,
                 const std::optional<GluedTable>& glued, Context& context) {
  const Options& options = context.options;
  const unsigned ranks = count_ranks(options);
  const CompiledRules rules = compile_rules(start);
  Plan plan = choose_plan(rules, question, glued, context);
  if (ranks > 1) {
    require_fit_on_ranks(plan, options);
  } else if (options.workdir.empty() && cost_of(plan).bytes > static_cast<double>(options.memory)) {
    // A refusal should rest on the count that `info` shows.
    if (auto* const table = std::get_if<TablePlan>(&plan)) refine(*table, question, options);
    if (!stays_on_the_gpu(plan, context)) require_fit(plan, rules, question, options);
  }
  Cost cost = cost_of(plan);
  if (keep) cost.disk_bytes = cost.store_bytes;
  const Keeping keeping{piece_states(plan, ranks > 1 || !options.workdir.empty(), context), keep,
                        options.digests};
  return {root,
          options.rules,
          start,
          question,
          keeping,
          cost,
          std::visit([](auto& chosen) { return MethodLayout(std::move(chosen.layout)); }, plan)};
}

void return_to_last_save(RunFolder& folder) {
  folder.abandon();
  folder.catalog = folder.path().empty() ? Catalog{} : RunFolder(folder.path()).catalog;
}

/// The folder is null for a run in one process's memory.
Answer carry_out(const RunPlan& plan, RunFolder* folder, std::optional<GluedTable>& glued,
                 Context& context) {
  // A store glues in its own way, and no more planes follow a winner.
  const bool keeps_table = !plan.keeping.all_values && !context.options.winner_only;
  Answer found;
  run_placed(plan.cost, plan.method(), context, [&](Placement placement) {
    if (placement.is_second_try && folder != nullptr) return_to_last_save(*folder);
    context.copy_seconds = 0;
    context.bytes_copied = 0;
    context.moves = 0;
    found = count_ranks(context.options) > 1 ? lead_run(plan, *folder, placement, context)
                                             : make_run(plan, placement, folder, nullptr, context,
                                                        keeps_table ? &glued : nullptr)
                                                   ->finish();
  });
  RunReport& run = found.run;
  run.copy_seconds = context.copy_seconds;
  run.bytes_copied = context.bytes_copied;
  run.moves = context.moves;
  run.predicted_seconds = plan.cost.seconds_on(context.options.threads, run.ranks);
  run.predicted_bytes = plan.cost.bytes_on(context.options.threads, run.ranks);
  return found;
}

void forget_damage(const RunPlan& plan, RunFolder& folder) {
  return_to_last_save(folder);
  folder.drop_damaged();
  // Listed rows are dropped as they go, so those that the damaged ones came from are gone as well.
  if (!plan.keeping.all_values && std::holds_alternative<ListedLayout>(plan.layout)) {
    for (Piece& piece : std::views::join(folder.catalog.levels)) {
      piece.values.reset();
      piece.was_valued = false;
    }
  }
  folder.save();
}

Answer carry_out_with_repairs(const RunPlan& plan, RunFolder& folder,
                              std::optional<GluedTable>& glued, Context& context) {
  constexpr int kMostRepairs = 5;
  for (int repairs = 0;; ++repairs) {
    try {
      return carry_out(plan, &folder, glued, context);
    } catch (const Damaged& damage) {
      if (repairs == kMostRepairs) throw;
      context.note(fmt::format("{}; what it held is computed again", damage.what()));
      forget_damage(plan, folder);
    }
  }
}

Answer finish_in(const RunPlan& plan, RunFolder& folder, std::optional<GluedTable>& glued,
                 Context& context) {
  try {
    folder.abandon();
    Answer found = carry_out_with_repairs(plan, folder, glued, context);
    folder.answer = answer_json(found, plan.root.board());
    if (!plan.keeping.all_values) folder.catalog = {};
    folder.tidy();
    folder.save();
    found.run.disk_bytes = folder.peak_bytes();
    if (found.run.ranks == 1) {
      found.run.bytes_written = folder.packs.bytes_written();
      found.run.bytes_read = folder.packs.bytes_read();
    }
    return found;
  } catch (const std::system_error& error) {
    folder.abandon();
    throw std::runtime_error(fmt::format(
        "{}; the work up to the last save is safe, and the same command goes on from there",
        error.what()));
  } catch (const Interrupted& interrupted) {
    folder.abandon();
    throw Stopped(
        fmt::format("{} while finding the classes, which are not saved; the same command finds "
                    "them again, and goes on from the work saved in {}",
                    interrupted.what(), printable(context.options.workdir)));
  } catch (...) {
    folder.abandon();
    throw;
  }
}

void check_saved_run(const RunPlan& plan, RunFolder& folder, Question question,
                     const Context& context) {
  const std::string label = printable(folder.path().string());
  if (plan.question.cap < question.cap) {
    throw InputError(
        message("{} is a store of winners alone; give `winner_only`, or another `workdir`", label));
  }
  if (context.options.digests && !plan.keeping.digests)
    context.note(label + message(" was started without `digests`, so it has none"));
  const bool damaged =
      plan.keeping.all_values && !folder.answer.is_null() && folder.drop_damaged() > 0;
  if (damaged || folder.lost_a_record()) {
    context.note(label + " is damaged; what was lost is computed again");
    folder.save();
  } else if (folder.answer.is_null() && !folder.catalog.is_empty()) {
    context.note("going on from the work saved in " + label);
  }
}

void require_disk(const Workdir& workdir, const Cost& cost, u64 held, const Options& options) {
  const auto free = static_cast<double>(fs::space(workdir.path()).available + held);
  if (options.force || cost.disk_bytes <= free) return;
  throw LimitError(
      message("this needs about {} of disk, and {} has {} free; give a `workdir` on a larger "
              "disk{}; `force` tries anyway",
              format_bytes(cost.disk_bytes), printable(workdir.path().string()), format_bytes(free),
              options.keep ? message(", or leave out `keep`") : ""));
}

/// Plans and runs on all threads, and gives the moves on the position's own board.
Answer timed(const Position& position, Context& context, const std::function<RunPlan()>& plan,
             const std::function<Answer(const RunPlan&)>& run) {
  Answer found;
  with_threads(context.options.threads, [&] {
    const Stopwatch watch;
    context.begin_phase(Phase::forward, 0, 0);
    const RunPlan planned = plan();
    const double plan_seconds = watch.seconds();
    found = run(planned);
    found.run.plan_seconds = plan_seconds;
    if (&planned.root.board() == &position.board()) return;
    for (auto& [move, bound] : found.children)
      move = translated(move, planned.root.board(), position.board());
  });
  if (!context.options.digests) found.run.digests.clear();
  return found;
}

std::optional<Answer> by_skeleton(const Position& position, Question question, Context& context) {
  std::optional<Answer> found;
  with_threads(context.options.threads, [&] {
    const Stopwatch watch;
    context.begin_phase(Phase::forward, 0, 0);
    const std::optional<SkeletonPlan> plan = plan_skeleton(position, question, context.options);
    if (!plan) return;
    const double plan_seconds = watch.seconds();
    found = answer_by(*plan, position, question.rules, context);
    found->run.plan_seconds = plan_seconds;
  });
  return found;
}

}  // namespace

Answer answer(const Position& position, Question question, std::optional<GluedTable>& glued,
              Context& context) {
  if (std::optional<Answer> found = by_skeleton(position, question, context))
    return std::move(*found);
  std::optional<RunFolder> unsaved;
  const auto plan = [&] {
    RunPlan planned = plan_run(position, position, question, false, glued, context);
    if (count_ranks(context.options) == 1) return planned;
    // Through its record, as the other ranks get it.
    return plan_from_json(unsaved.emplace(fs::path(), Catalog{}).plan = plan_json(planned), {});
  };
  return timed(position, context, plan, [&](const RunPlan& planned) {
    return carry_out(planned, unsaved ? &*unsaved : nullptr, glued, context);
  });
}

Answer answer_in(const Workdir& workdir, const Position& position, Question question, bool keep,
                 std::optional<GluedTable>& glued, Context& context) {
  RunFolder folder(keep ? workdir.path() / kStoreRun : workdir.folder_for(position, question));
  const auto plan = [&] {
    const bool is_new = folder.plan.is_null();
    // Going on from the record, as a resumed run must, puts every run through the same code.
    const Json record =
        is_new ? plan_json(plan_run(workdir.root(), position, question, keep, glued, context))
               : folder.plan;
    RunPlan planned = plan_from_json(record, folder.path());
    if (!is_new) check_saved_run(planned, folder, question, context);
    if (folder.answer.is_null())
      require_disk(workdir, planned.cost, folder.packs.bytes_held(), context.options);
    if (is_new) folder.start(record);
    return planned;
  };
  return timed(position, context, plan, [&](const RunPlan& planned) {
    return folder.answer.is_null() ? finish_in(planned, folder, glued, context)
                                   : answer_from_json(folder.answer, planned.root.board());
  });
}

}  // namespace cycles::detail
