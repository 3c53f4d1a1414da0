#include "saving/workdir.hpp"

#include <system_error>

#include "base/hash.hpp"
#include "base/message.hpp"
#include "board/identity.hpp"
#include "io/read/readers.hpp"

namespace cycles::detail {

std::vector<fs::path> run_folders(const fs::path& workdir) {
  std::vector<fs::path> folders;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(workdir, absent)) {
    const std::string name = entry.path().filename();
    const bool is_run =
        name == kStoreRun || std::ranges::any_of(kNames<Rules>, [&](std::string_view rules) {
          return name.starts_with(fmt::format("run-{}-", rules));
        });
    if (is_run && entry.is_directory()) folders.push_back(entry.path());
  }
  return folders;
}

namespace {

void require_same(const SavedPlan& plan, const Position& root, Rules rules,
                  const std::string& label) {
  if (identity_of(plan.root) != identity_of(root)) {
    throw InputError(message(
        "{} holds the work of another board or position ({}, {} played); give another `workdir`",
        label, printable(plan.root.board().name()), counted(plan.root.played().size(), "move")));
  }
  if (plan.rules != rules) {
    throw InputError(message("{} holds work under {} rules; give those, or another `workdir`",
                             label, name_of(plan.rules)));
  }
}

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

Workdir::Workdir(fs::path path, Position root, Rules rules, const Context& context)
    : path_(std::move(path)), root_(std::move(root)) {
  const std::string label = printable(path_.string());
  lock_.emplace(locked_file(path_ / "cycles.lock", context.options.on_note));
  for (const fs::path& folder : run_folders(path_)) {
    const RunFolder run(folder);
    if (!run.plan.is_null()) require_same(plan_from_json(run.plan, folder), root_, rules, label);
  }
}

fs::path Workdir::folder_for(const Position& start, Question question) const {
  std::string suffix;
  if (const std::string identity = identity_of(start); identity != identity_of(root_))
    suffix = fmt::format("-{:016x}", hash_bytes(std::as_bytes(std::span(identity)), 0));
  const auto with_cap = [&](unsigned cap) {
    return path_ / fmt::format("run-{}-{}{}", name_of(question.rules), cap, suffix);
  };
  // A saved run with more planes answers the question too, so its work is taken up.
  for (unsigned cap = question.cap; cap < 2 * question.cap; ++cap) {
    if (fs::exists(with_cap(cap))) return with_cap(cap);
  }
  return with_cap(question.cap);
}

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
