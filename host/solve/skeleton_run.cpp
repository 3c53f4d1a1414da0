#include "solve/skeleton_run.hpp"

#include <algorithm>
#include <bit>

#include "base/message.hpp"
#include "cycles/units.hpp"
#include "saving/orders.hpp"
#include "solve/backends.hpp"
#include "solve/planner.hpp"

namespace cycles::detail {
namespace {

using skeleton::Skeleton;

/// A forest, or a board whose threads are long for their number.
bool has_few_threads(const Skeleton& skeleton) {
  const skeleton::Form& form = skeleton.form;
  const auto links = std::ranges::count_if(form.threads, &skeleton::Thread::links_joints);
  return skeleton.edges() >= 2 * form.threads.size() ||
         (form.rounds.empty() && links < std::popcount(form.start.joints));
}

bool tunes_another_method(const Options& options) {
  const auto [symmetry, normal_form, death_moves, merge, split, gaps] = options.reductions;
  return !(symmetry && normal_form && merge && split && gaps) || options.inner_edges ||
         options.key_bits != 0 || options.bands > 1;
}

}  // namespace

bool may_use_skeleton(Rules rules, const Options& options) {
  return rules != Rules::misere &&
         (options.method == Method::skeleton ||
          (options.method == Method::automatic && !tunes_another_method(options)));
}

std::optional<std::vector<skeleton::Shape>> shapes_if_suited(const Skeleton& skeleton, Rules rules,
                                                             const Options& options) {
  constexpr std::size_t kMostShapes = 50'000;
  constexpr std::size_t kWorthListing = 1'000;
  if (options.method == Method::skeleton) return all_shapes(skeleton.form, rules, kMostShapes);
  if (!has_few_threads(skeleton)) return std::nullopt;
  return all_shapes(skeleton.form, rules, kWorthListing);
}

bool prefers_skeleton(const Cost& cost, const Position& position, Question question, double runs,
                      const Options& options) {
  constexpr double kSecondsToPlanAnother = 0.01;
  if (options.method == Method::skeleton) return true;
  const bool fits = cost.bytes <= static_cast<double>(options.memory);
  if (fits && cost.core_seconds < kSecondsToPlanAnother * runs) return true;
  try {
    Cost rival = cost_of(make_plan(compile_rules(position), question, Method::automatic, options));
    rival.core_seconds *= runs;
    return rank(cost, options) < rank(rival, options);
  } catch (const LimitError&) {
    return true;
  }
}

std::optional<SkeletonPlan> plan_skeleton(const Position& position, Question question,
                                          const Options& options) {
  const bool named = options.method == Method::skeleton;
  const bool needs_a_store = !options.workdir.empty() || options.keep || count_ranks(options) > 1;
  if (!named && (needs_a_store || !may_use_skeleton(question.rules, options))) return std::nullopt;
  auto skeleton = skeleton::skeleton_of(position.board(), position.arrows());
  auto shapes = skeleton ? shapes_if_suited(*skeleton, question.rules, options) : std::nullopt;
  if (!shapes && named) {
    throw LimitError(message(
        "the skeleton method holds at most {} edges, in a few threads between a few joints; use "
        "`method = auto`",
        skeleton::kMaxEdges));
  }
  if (!shapes) return std::nullopt;
  const Cost cost = predict(skeleton->form, reach_of(*skeleton), *shapes, question.rules);
  if (!prefers_skeleton(cost, position, question, 1, options)) return std::nullopt;
  return SkeletonPlan{std::move(*skeleton), std::move(*shapes), cost};
}

Answer answer_by(const SkeletonPlan& plan, const Position& position, Rules rules,
                 Context& context) {
  const Options& options = context.options;
  if (!options.force && plan.cost.bytes > kDoubt * static_cast<double>(options.memory)) {
    throw LimitError(message(
        "this needs about {} of memory, and the budget is {}; what would fit: more `memory`, a "
        "smaller board, or a position later in play; `force` tries anyway",
        format_bytes(plan.cost.bytes), format_bytes(options.memory)));
  }
  context.copy_seconds = 0;
  context.bytes_copied = 0;
  Answer found;
  run_placed(plan.cost, Method::skeleton, context, [&](Placement placement) {
    const skeleton::Nimbers nimbers(std::array{&plan.skeleton}, plan.shapes, rules, placement,
                                    context);
    found = {{nimbers.of(plan.skeleton), true}, {}, nimbers.report()};
    for (const auto& [dart, nimber] : nimbers.options_of(plan.skeleton))
      found.children.emplace_back(position.patterns().move_of(dart), Bound{nimber, true});
  });
  found.run.copy_seconds = context.copy_seconds;
  found.run.bytes_copied = context.bytes_copied;
  found.run.predicted_seconds = plan.cost.seconds_on(options.threads, 1);
  found.run.predicted_bytes = plan.cost.bytes;
  return found;
}

}  // namespace cycles::detail
