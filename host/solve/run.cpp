#include "solve/run.hpp"

#include <ranges>

#include "methods/listed/method.hpp"
#include "methods/parts/method.hpp"
#include "methods/parts/plan.hpp"
#include "saving/disk/disk_levels.hpp"
#include "saving/ranks/rank_levels.hpp"
#include "solve/table_run.hpp"

namespace cycles::detail {
namespace {

template <class Key>
std::unique_ptr<LevelStore<Key>> make_store(Shape shape, const RunSetting& setting) {
  const auto& [plan, placement, folder, ranks, context, glued] = setting;
  const u64 half = context.memory.free() / 2;
  const u64 device = context.gpu_memory() == 0 ? half : std::min(half, context.gpu_memory());
  context.set_aside = placement.backend == Backend::thrust_host ? device : 0;
  if (ranks != nullptr)
    return std::make_unique<RankLevels<Key>>(shape, plan.keeping, *folder, *ranks, context);
  if (folder != nullptr)
    return std::make_unique<DiskLevels<Key>>(shape, plan.keeping, *folder, context);
  return std::make_unique<MemoryLevels<Key>>(shape, plan.keeping, context);
}

/// A method for boards is a LevelMethod that also has answer() and find().
template <class BoardMethod, class Key = typename BoardMethod::Key>
class RunBy final : public Run {
 public:
  template <class... Arguments>
  explicit RunBy(const RunSetting& setting, Arguments&&... arguments)
      : setting_(setting),
        method_(std::forward<Arguments>(arguments)..., setting.context),
        store_(make_store<Key>(method_.shape(), setting)) {}

  Answer finish() override {
    Answer answer;
    answer.run.rules = setting_.plan.question.rules;
    answer.run.forward_seconds = since_start_.seconds();
    drive<Key>(method_, *store_, setting_.plan.cost.states, answer.run,
               [&](const Lookup<Key>& lookup) { method_.answer(lookup, answer); });
    return answer;
  }

  std::optional<Bound> find(const Position& position) override {
    return method_.find(
        position, [this](unsigned level, const Key& key) { return store_->find(level, key); });
  }

  /// A level store compares values that are put again.
  void check_values() override {
    RunFolder copy(setting_.folder->path(), setting_.folder->catalog);
    for (Piece& piece : std::views::join(copy.catalog.levels)) piece.was_valued = false;
    make_run(setting_.plan, {}, &copy, nullptr, setting_.context)->finish();
  }

 private:
  Stopwatch since_start_;
  RunSetting setting_;
  BoardMethod method_;
  std::unique_ptr<LevelStore<Key>> store_;
};

std::unique_ptr<Run> run_by(const TableLayout& layout, const RunSetting& setting) {
  return make_table_run(layout, setting);
}

std::unique_ptr<Run> run_by(const PartsLayout& layout, const RunSetting& setting) {
  return with_key(std::max(2 * layout.edges(), setting.context.options.key_bits),
                  [&]<class Key>(Key) -> std::unique_ptr<Run> {
                    return std::make_unique<RunBy<PartsMethod<Key>>>(setting, layout,
                                                                     setting.placement);
                  });
}

std::unique_ptr<Run> run_by(const ListedLayout& layout, const RunSetting& setting) {
  if (2 * layout.outer_edges <= kKeyBits<u64>) {
    return std::make_unique<RunBy<ListedMethod<u64>>>(setting, layout, setting.plan.question);
  }
  return std::make_unique<RunBy<ListedMethod<u128>>>(setting, layout, setting.plan.question);
}

}  // namespace

std::unique_ptr<Run> make_run(const RunPlan& plan, Placement placement, RunFolder* folder,
                              Communicator* ranks, Context& context,
                              std::optional<GluedTable>* glued) {
  const auto* const table = std::get_if<TableLayout>(&plan.layout);
  if (glued != nullptr && *glued && (table == nullptr || *table != (*glued)->layout))
    glued->reset();
  const RunSetting setting{plan, placement, folder, ranks, context, glued};
  return std::visit([&](const auto& layout) { return run_by(layout, setting); }, plan.layout);
}

}  // namespace cycles::detail
