#include "analysis/plays.hpp"
#include "methods/parts/sum_method.hpp"
#include "solve/backends.hpp"
#include "solve/open.hpp"
#include "solve/planner.hpp"

namespace cycles::detail {

using Key = Plays::Key;

class Oracle::Table {
 public:
  Table(const Plays& plays, const Options& options, Rules rules)
      : context_(options),
        plan_(planned(plays, rules)),
        game_(std::get<PartsPlan>(plan_).layout),
        view_(game_.view(OnHost{})) {
    Permutation renumbering(plays.rules().moves.size());
    for (Dart dart = 0; dart < renumbering.size(); ++dart)
      renumbering[lowest_index(plays.dart_of(game_.layout().compiled.moves[dart]))] = dart;
    renumber_ =
        SymmetryTables<Key>::each({&renumbering, 1}, 0, static_cast<Dart>(renumbering.size()));
    with_threads(context_.options.threads, [&] {
      const Cost& cost = cost_of(plan_);
      run_placed(cost, Method::parts, context_, [&](Placement placement) {
        SumMethod<CyclesParts<Key>> method(game_, after_moves(view_, game_.root()), placement,
                                           context_);
        levels_.emplace(method.shape(), Keeping{.all_values = true}, context_);
        RunReport run;
        drive<Key>(method, *levels_, cost.states, run, [](const Lookup<Key>&) {});
      });
    });
  }

  unsigned value(Key state) {
    return known_.of_position(image_of(renumber_.view(OnHost{}), 0, state));
  }

 private:
  Plan planned(const Plays& plays, Rules rules) {
    const CompiledRules compiled = compile_rules(plays.start());
    Plan plan = make_plan(compiled, {rules, 1}, Method::parts, context_.options);
    require_fit(plan, compiled, {rules, 1}, context_.options);
    return plan;
  }

  Context context_;
  Plan plan_;
  CyclesParts<Key> game_;
  PartsView<Key> view_;
  SymmetryTables<Key> renumber_;
  std::optional<MemoryLevels<Key>> levels_;
  KnownParts<PartsView<Key>> known_{
      view_, [this](unsigned level, const Key& part) { return levels_->find(level, part); }};
};

namespace {

bool is_quicker_one_by_one(const Plays& plays, const Options& given, bool winners,
                           double questions) {
  constexpr double kQuickSeconds = 1;
  const Options options = Context(given).options;
  const Question question = winners ? winner_question(options) : Question{options.rules, 2};
  const auto seconds = [&](Method method) {
    return cost_of(make_plan(plays.rules(), question, method, options)).core_seconds;
  };
  const double all_at_once = seconds(Method::parts);
  return all_at_once > kQuickSeconds && questions * seconds(Method::automatic) < all_at_once;
}

bool is_in_store(const Options& options, bool winners) {
  if (options.store.empty()) return false;
  const StoreInfo store = load_store(options.store).store.value();
  if (winners) return (store.rules == Rules::misere) == (options.rules == Rules::misere);
  return store.rules == options.rules && !store.winner_only;
}

}  // namespace

Oracle::Oracle(const Plays& plays, const Options& options, bool winners,
               std::optional<double> questions)
    : plays_(plays), options_(options), winners_(winners) {
  require_backend(options.backend);
  options_.winner_only = winners;
  if (is_in_store(options, winners) || options.method == Method::reference ||
      (options.method == Method::automatic && questions &&
       is_quicker_one_by_one(plays, options, winners, *questions))) {
    solution_.emplace(options_);
  } else if (!options.workdir.empty() || options.method == Method::blocks) {
    // A store is one run that keeps every value, may outgrow the memory and can be taken up again.
    if (options.workdir.empty()) options_.workdir = scratch_.emplace().path();
    options_.keep = true;
    options_.store.clear();
    solution_.emplace(options_);
  }
}

Oracle::~Oracle() = default;

std::optional<unsigned> Oracle::value(Key state) {
  const bool misere = options_.rules == Rules::misere;
  const bool no_death = options_.rules == Rules::no_death || (winners_ && !misere);
  if (no_death && plays_.moves(state).wins != 0) return winners_ ? std::optional(1U) : std::nullopt;
  if (solution_) {
    // A workdir belongs to the first position that is asked about.
    if (options_.keep && solution_->runs().empty()) solution_->mover_wins(plays_.start());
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
