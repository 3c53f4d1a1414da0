// A run of the parts method for the Game of Cycles.
#pragma once

#include "methods/parts/game.hpp"
#include "methods/parts/sum_method.hpp"
#include "methods/plan.hpp"

namespace cycles::detail {

template <class Key>
class PartsRun final : public Run {
 public:
  /// The plan and its layout must outlive the run.
  PartsRun(const Plan& plan, const PartsLayout& layout, const RunSetting& setting)
      : plan_(plan),
        game_(layout),
        placement_(setting.placement),
        method_(sum_method(game_, openings(), placement_, setting.context)),
        store_(make_store(setting)) {}

  Answer finish() override {
    Answer found;
    found.run.forward_seconds = since_start_.seconds();
    report_parts(placement_, found.run);
    drive<Key>(method_, *store_, plan_.cost.states, found.run, [&](const Lookup<Key>& /*lookup*/) {
      std::vector<Nimber> values;
      for (const Key& rest : openings()) values.push_back(known_.of_position(rest));
      found.root = {combine(view_, game_.root(), values), true};
      for_each_bit(view_.moves(game_.root()).legal, [&](const Key& dart) {
        found.children.emplace_back(plan_.darts[lowest_index(dart)],
                                    Bound{values[found.children.size()], true});
      });
    });
    return found;
  }

  std::optional<Bound> find(std::span<const Arrow> marking) override {
    return Bound{known_.of_position(key_of<Key>(marking)), true};
  }

  /// A level store on disk compares the values that are put again with those that it has.
  void check_values(Storage& /*scratch*/) override {
    for (Piece& piece : std::views::join(store_->catalog.levels)) piece.was_valued = false;
    finish();
  }

 private:
  /// What each legal dart leaves, in the order of the darts.
  [[nodiscard]] std::vector<Key> openings() const {
    const auto moves = view_.moves(game_.root());
    std::vector<Key> rests;
    for_each_bit(moves.legal, [&](const Key& dart) {
      rests.push_back(view_.after(game_.root(), dart, moves.wins));
    });
    return rests;
  }

  [[nodiscard]] std::unique_ptr<LevelStore<Key>> make_store(const RunSetting& setting) const {
    Context& context = setting.context;
    const u64 half = context.memory.free() / 2;
    const u64 device = context.gpu_memory() == 0 ? half : std::min(half, context.gpu_memory());
    context.set_aside = setting.placement.backend == Backend::thrust_host ? device : 0;
    if (setting.storage == nullptr)
      return std::make_unique<MemoryLevels<Key>>(method_.shape, plan_.retention, context);
    auto store =
        setting.storage->level_store(kKeyBits<Key>, method_.shape, plan_.retention, context);
    return std::unique_ptr<LevelStore<Key>>(static_cast<LevelStore<Key>*>(store.release()));
  }

  Stopwatch since_start_;
  const Plan& plan_;
  CyclesParts<Key> game_;
  PartsView<Key> view_ = game_.view(OnHost{});
  Placement placement_;
  LevelMethod<Key> method_;
  std::unique_ptr<LevelStore<Key>> store_;
  KnownParts<PartsView<Key>> known_{
      view_, [this](unsigned level, const Key& part) { return store_->find(level, part); }};
};

}  // namespace cycles::detail
