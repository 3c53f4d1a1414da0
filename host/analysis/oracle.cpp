#include "analysis/plays.hpp"
#include "base/parallel.hpp"
#include "solver/parts/known_parts.hpp"
#include "solver/parts/sum_run.hpp"
#include "solver/planner.hpp"

namespace cycles::detail {

using Key = Plays::Key;

class Oracle::Table {
 public:
  Table(const Plays& plays, const Options& options, Rules rules)
      : context_(options),
        plan_(planned(plays, rules)),
        game_(std::get<PartsPlan>(plan_).layout),
        view_(game_.view(OnHost{})),
        levels_(game_.levels()) {
    Permutation renumbering(plays.rules().moves.size());
    for (Dart dart = 0; dart < renumbering.size(); ++dart)
      renumbering[lowest_index(plays.dart_of(game_.layout().compiled.moves[dart]))] = dart;
    renumber_ =
        SymmetryTables<Key>::each({&renumbering, 1}, 0, static_cast<Dart>(renumbering.size()));
    with_threads(context_.options.threads, [&] {
      std::vector<std::string> notes;
      RunReport run;
      const Cost& cost = cost_of(plan_);
      context_.begin_phase(Phase::forward, game_.levels(),
                           static_cast<u64>(std::min(cost.states, 1e18)));
      value_levels<CyclesParts<Key>, Key>(
          game_, parts_of_all<PartsView<Key>, Key>(view_, after_moves(view_, game_.root())),
          place_run(context_.options, cost, notes), context_, run,
          [&](unsigned level, std::span<const Key> states, std::span<const Nimber> values) {
            levels_[level] = {{context_.memory, states}, {context_.memory, values}};
          });
    });
  }

  unsigned value(Key state) {
    return known_.of_position(image_of(renumber_.view(OnHost{}), 0, state));
  }

 private:
  struct Level {
    HostArray<Key> keys;
    HostArray<Nimber> values;
  };

  Plan planned(const Plays& plays, Rules rules) {
    const CompiledRules compiled = compile_rules(plays.start());
    Plan plan = make_plan(compiled, {rules, 1}, Method::parts, context_);
    require_fit(plan, compiled, {rules, 1}, context_);
    return plan;
  }

  [[nodiscard]] std::optional<Nimber> find(const Key& part) const {
    const Level& level = levels_[view_.level_of(part)];
    if (level.keys.empty()) return std::nullopt;
    const u64 at = search(level.keys.data(), level.keys.size(), part);
    return level.keys[at] == part ? std::optional(level.values[at]) : std::nullopt;
  }

  Context context_;
  Plan plan_;
  CyclesParts<Key> game_;
  PartsView<Key> view_;
  SymmetryTables<Key> renumber_;
  std::vector<Level> levels_;
  KnownParts<PartsView<Key>> known_{view_, [this](const Key& part) { return find(part); }};
};

Oracle::Oracle(const Plays& plays, const Options& options, bool winners)
    : plays_(plays), options_(options), winners_(winners) {
  require_backend(options.backend);
  if (!options.store.empty() || !options.workdir.empty() || options.method == Method::blocks ||
      options.method == Method::reference)
    solution_.emplace(options);
}

Oracle::~Oracle() = default;

std::optional<unsigned> Oracle::value(Key state) {
  const bool misere = options_.rules == Rules::misere;
  const bool no_death = options_.rules == Rules::no_death || (winners_ && !misere);
  if (no_death && plays_.moves(state).wins != 0) return winners_ ? std::optional(1U) : std::nullopt;
  if (solution_) {
    const Position position = plays_.position(state);
    return winners_ ? std::optional(solution_->mover_wins(position) ? 1U : 0U)
                    : solution_->nimber(position);
  }
  if (!table_)
    table_ = std::make_unique<Table>(plays_, options_, no_death ? Rules::no_death : options_.rules);
  return table_->value(state);
}

std::optional<unsigned> Oracle::value_after(Key state, Key dart) {
  if ((plays_.moves(state).wins & dart) != 0) return options_.rules == Rules::misere ? 1 : 0;
  return value(with_dart(state, dart));
}

}  // namespace cycles::detail
