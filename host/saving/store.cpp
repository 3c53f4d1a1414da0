#include "saving/store.hpp"

#include "base/message.hpp"
#include "io/read/readers.hpp"
#include "saving/workdir.hpp"

namespace cycles::detail {
namespace {

SavedPlan finished_plan(const fs::path& workdir, const RunFolder& run) {
  const std::string label = printable(workdir.string());
  if (run_folders(workdir).empty())
    throw InputError(label + message(" is no store; a solve with `workdir` and `keep` makes one"));
  if (run.plan.is_null())
    throw InputError(label + message(" is a workdir but no store; solve with `keep` to make one"));
  if (run.answer.is_null())
    throw InputError(label + " is not finished, or is damaged; run the solve that made it again");
  return plan_from_json(run.plan, run.path());
}

}  // namespace

Store::Store(const fs::path& workdir, Context& context)
    : folder(workdir / kStoreRun), saved(finished_plan(workdir, folder)) {
  folder.keeps_records = false;  // A query, and a check of the values, must write nothing.
  if (!saved.plan) return;
  std::unique_ptr<Run> run = saved.plan->start({{}, context, &storage});
  values.emplace(saved.start, std::move(saved.plan), std::move(run));
}

std::optional<Loaded> load_store(const std::string& path) {
  if (run_folders(path).empty()) return std::nullopt;
  const SavedPlan saved = finished_plan(path, RunFolder(fs::path(path) / kStoreRun));
  return Loaded{saved.root, {}, StoreInfo{path, saved.rules, saved.question.cap == 1}};
}

}  // namespace cycles::detail
