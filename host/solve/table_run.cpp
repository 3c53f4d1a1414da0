#include "solve/table_run.hpp"

#include "base/scratch_folder.hpp"
#include "saving/tiles.hpp"

namespace cycles::detail {
namespace {

std::optional<Table> take_table(std::optional<GluedTable>* glued) {
  if (glued == nullptr || !*glued) return std::nullopt;
  Table table = std::move((*glued)->table);
  glued->reset();
  return table;
}

class TableRun final : public Run {
 public:
  TableRun(const TableLayout& layout, const RunSetting& setting)
      : layout_(layout),
        glued_(setting.glued),
        store_(
            setting.plan.keeping,
            setting.folder != nullptr ? *setting.folder : unsaved_.emplace(fs::path(), Catalog{}),
            setting.ranks, setting.context),
        method_(layout, setting.plan.question, setting.placement, store_, take_table(glued_)),
        stored_(method_.table(), store_) {
    if (!store_.can_save()) return;
    Catalog& catalog = store_.catalog;
    if (catalog.is_empty())
      catalog.fingerprint = method_.fingerprint();
    else if (catalog.fingerprint != method_.fingerprint())
      throw std::logic_error("the saved rows are not those that the plan gives now");
  }

  Answer finish() override {
    const double forward_seconds = watch_.lap();
    Answer answer = method_.solve(store_);
    answer.run.forward_seconds = forward_seconds;
    answer.run.backward_seconds = watch_.lap();
    if (glued_ != nullptr) *glued_ = {layout_, method_.take_table()};
    return answer;
  }

  std::optional<Bound> find(const Position& position) override {
    return method_.find(position, stored_);
  }

  /// A store has no mail left, so the table is filled afresh, and compared by its digests.
  void check_values() override {
    const std::vector<u64> stored = stored_.digests();
    const ScratchFolder scratch;
    RunFolder folder(scratch.path());
    Tiles fresh({store_.keeping.piece_states, false, true}, folder, nullptr, store_.context);
    method_.solve(fresh);
    const auto wrong = std::ranges::mismatch(stored, fresh.catalog.sums).in1;
    if (wrong == stored.end()) return;
    throw std::runtime_error("a value on level " + std::to_string(stored.end() - wrong - 1) +
                             " does not follow from its moves");
  }

 private:
  Stopwatch watch_;
  const TableLayout& layout_;
  std::optional<GluedTable>* glued_;
  std::optional<RunFolder> unsaved_;
  Tiles store_;
  BlocksMethod method_;
  StoredTable stored_;
};

}  // namespace

std::unique_ptr<Run> make_table_run(const TableLayout& layout, const RunSetting& setting) {
  return std::make_unique<TableRun>(layout, setting);
}

}  // namespace cycles::detail
