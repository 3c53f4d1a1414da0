// The Runner of a solve that has a workdir, a store or several ranks.
#include "base/message.hpp"
#include "board/identity.hpp"
#include "saving/storage.hpp"
#include "saving/workdir.hpp"
#include "solve/planner.hpp"
#include "solve/runner.hpp"

namespace cycles::detail {
namespace {

class SavingRunner final : public Runner {
 public:
  using Runner::Runner;

  std::vector<RunReport> open(const Position& root) override {
    const Options& options = context_.options;
    workdir_.reset();
    if (options.keep && root.cell_completed())
      context_.notes.emplace_back("a cell is complete, so the game is over and no store is made");
    if (!options.workdir.empty() && (options.keep ? !root.cell_completed() : !root.finished())) {
      workdir_.emplace(options.workdir, root, options.rules, context_);
      Question question = store_question(root, options);
      if (!options.keep) question.cap = 1;  // A store that is there is finished and used as it is.
      if (options.keep || fs::exists(workdir_->path() / kStoreRun))
        return {make_store(root, question)};
    }
    if (options.store.empty() || store_) return {};
    store_.emplace(options.store, context_);
    return {answer_from_json(store_->folder.answer, store_->saved.root.board()).run};
  }

  Answer answer(const Position& position, Question question) override {
    if (store_ && store_->values) {
      context_.notes.emplace_back(
          "the store does not hold all that was asked for, so the rest was solved afresh");
    } else if (store_) {
      context_.notes.emplace_back(
          "the store is of an older form, so this was solved afresh; the solve that made the store "
          "converts it");
    }
    if (!workdir_ && count_ranks(context_.options) == 1) return Runner::answer(position, question);
    RunFolder folder = workdir_ ? RunFolder(workdir_->folder_for(position, question))
                                : RunFolder(fs::path(), Catalog{});
    return answer_in(folder, position, question, false);
  }

  void keep_all(const Position& position, Question question) override {
    if (workdir_) make_store(position, store_question(position, context_.options));
    if (workdir_ && store_->values && store_->values->answers(question)) return;
    store_.reset();
    Runner::keep_all(position, question);
  }

  KeptValues* kept() override {
    return store_ && store_->values ? &*store_->values : Runner::kept();
  }

 private:
  RunReport make_store(const Position& root, Question question) {
    store_.reset();
    RunFolder folder(workdir_->path() / kStoreRun);
    RunReport report = answer_in(folder, root, question, true).run;
    store_.emplace(workdir_->path(), context_);
    return report;
  }

  /// Goes on from wherever the folder stands, and gives the moves on the position's own board.
  Answer answer_in(RunFolder& folder, const Position& position, Question question, bool keep) {
    Request request = request_for(position, question, context_.options);
    if (workdir_) {
      request.machine.free_disk =
          static_cast<double>(fs::space(workdir_->path()).available + folder.packs.bytes_held());
    }
    std::optional<SavedPlan> saved;
    if (!folder.plan.is_null())
      check_saved_run(saved.emplace(plan_from_json(folder.plan, folder.path())), folder, question);
    const bool converts = saved && !saved->plan && keep && context_.options.keep;
    if (converts || folder.answer.is_null()) {
      if (saved) request.question = saved->question;
      if (saved && saved->plan) {
        require_disk(*saved->plan, request.machine, context_);
      } else {
        const auto plan = plan_for(std::move(request), keep);
        folder.start(plan_json(workdir_ ? workdir_->root() : position, context_.options.rules,
                               position, *plan));
        if (!plan->uses_storage) return finish_in(folder, *plan, position.board());
        // A new run starts from its record too, so that it is just the run that would be resumed.
        saved = plan_from_json(folder.plan, folder.path());
      }
    }
    const Board& board = saved->root.board();
    Answer found = folder.answer.is_null() ? finish_in(folder, *saved->plan, board)
                                           : answer_from_json(folder.answer, board);
    for (auto& [move, bound] : found.children) move = translated(move, board, position.board());
    return found;
  }

  void check_saved_run(const SavedPlan& saved, RunFolder& folder, Question question) const {
    const std::string label = printable(folder.path().string());
    if (saved.question.cap < question.cap) {
      throw InputError(message(
          "{} is a store of winners alone; give `winner_only`, or another `workdir`", label));
    }
    const bool is_finished = !folder.answer.is_null();
    if (context_.options.digests && !saved.retention.digests && (saved.plan || is_finished))
      context_.note(label + message(" was started without `digests`, so it has none"));
    if ((saved.retention.all_values && is_finished && folder.drop_damaged() > 0) ||
        folder.lost_a_record()) {
      context_.note(label + " is damaged; what was lost is computed again");
      folder.save();
    } else if (!is_finished && !folder.catalog.is_empty()) {
      context_.note(saved.plan ? "going on from the work saved in " + label
                               : label + " holds work of an older form, so the run starts again");
    }
  }

  Answer finish_in(RunFolder& folder, const Plan& plan, const Board& board) {
    // However the run ends, the packs that no saved state names are deleted.
    const std::unique_ptr<RunFolder, void (*)(RunFolder*)> tidied(
        &folder, [](RunFolder* own) { own->abandon(); });
    try {
      folder.abandon();
      Answer found = run_with_repairs(folder, plan);
      folder.answer = answer_json(found, board);
      if (!plan.retention.all_values) folder.catalog = {};
      folder.tidy();
      folder.save();
      found.run.disk_bytes = folder.peak_bytes();
      if (found.run.ranks == 1) {
        found.run.bytes_written = folder.packs.bytes_written();
        found.run.bytes_read = folder.packs.bytes_read();
      }
      return found;
    } catch (const std::system_error& error) {
      throw std::runtime_error(fmt::format(
          "{}; the work up to the last save is safe, and the same command goes on from there",
          error.what()));
    } catch (const Interrupted& interrupted) {
      if (!workdir_) throw;
      if (!plan.uses_storage) {
        throw Stopped(fmt::format(
            "{}; the {} method saves only its answer, so the same command starts this run again",
            interrupted.what(), name_of(plan.method)));
      }
      throw Stopped(
          fmt::format("{} while finding the classes, which are not saved; the same command finds "
                      "them again, and goes on from the work saved in {}",
                      interrupted.what(), printable(context_.options.workdir)));
    }
  }

  Answer run_with_repairs(RunFolder& folder, const Plan& plan) {
    constexpr int kMostRepairs = 5;
    for (int repairs = 0;; ++repairs) {
      try {
        return carry_out(plan, [&](RunSetting setting) {
          if (setting.placement.is_second_try) folder.return_to_last_save();
          if (plan.uses_storage && count_ranks(context_.options) > 1)
            return lead_run(plan, folder, setting.placement, context_);
          FolderStorage storage(folder);
          setting.storage = &storage;
          return plan.start(setting)->finish();
        });
      } catch (const Damaged& damage) {
        if (repairs == kMostRepairs) throw;
        context_.note(fmt::format("{}; what it held is computed again", damage.what()));
        folder.return_to_last_save();
        folder.drop_damaged();
        folder.save();
      }
    }
  }

  std::optional<Workdir> workdir_;
  std::optional<Store> store_;
};

}  // namespace

std::unique_ptr<Runner> make_runner(Context& context) {
  return std::make_unique<SavingRunner>(context);
}

}  // namespace cycles::detail
