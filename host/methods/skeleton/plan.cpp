// When the skeleton method suits a board, and a run by it. Its tables live in one process's memory.
#include "methods/skeleton/plan.hpp"

#include "base/message.hpp"
#include "methods/skeleton/method.hpp"

namespace cycles::detail {
namespace skeleton {
namespace {

/// Whether the board is a forest, or its threads are long for their number.
bool has_few_threads(const Skeleton& skeleton) {
  const Form& form = skeleton.form;
  const auto links = std::ranges::count_if(form.threads, &Thread::links_joints);
  return skeleton.edges() >= 2 * form.threads.size() ||
         (form.rounds.empty() && links < std::popcount(form.start.joints));
}

class SkeletonPlan final : public Plan {
 public:
  SkeletonPlan(const Request& request, Skeleton skeleton, std::vector<Shape> shapes)
      : Plan(Method::skeleton, request.question),
        patterns_(request.position->patterns()),
        skeleton_(std::move(skeleton)),
        shapes_(std::move(shapes)) {
    cost = predict(skeleton_.form, reach_of(skeleton_), shapes_, question.rules);
  }

  [[nodiscard]] std::unique_ptr<Run> start(const RunSetting& setting) const override {
    return std::make_unique<SkeletonRun>(*this, setting);
  }

 private:
  struct SkeletonRun final : Run {
    SkeletonRun(const SkeletonPlan& of, const RunSetting& setting)
        : plan(of),
          nimbers(std::array{&of.skeleton_}, of.shapes_, of.question.rules, setting.placement,
                  setting.context) {}

    Answer finish() override {
      Answer found{{nimbers.of(plan.skeleton_), true}, {}, nimbers.report()};
      for (const auto& [dart, nimber] : nimbers.options_of(plan.skeleton_))
        found.children.emplace_back(plan.patterns_.move_of(dart), Bound{nimber, true});
      return found;
    }

    const SkeletonPlan& plan;
    Nimbers nimbers;
  };

  const BoardPatterns& patterns_;
  Skeleton skeleton_;
  std::vector<Shape> shapes_;
};

std::unique_ptr<Plan> offer_skeleton(const Request& request) {
  const Options& options = *request.options;
  const bool is_named = options.method == Method::skeleton;
  if (is_named && (options.rules == Rules::misere || request.all_values)) {
    throw InputError(message("`method = skeleton` {}; use `method = auto`",
                             request.all_values ? "does not keep the value of every position"
                                                : "adds nimbers, which misère rules do not allow"));
  }
  if (request.all_values || request.position == nullptr ||
      !is_allowed(request.question.rules, options))
    return nullptr;
  auto skeleton = skeleton_of(request.position->board(), request.position->arrows());
  auto shapes =
      skeleton ? shapes_if_suited(*skeleton, request.question.rules, options) : std::nullopt;
  if (shapes)
    return std::make_unique<SkeletonPlan>(request, std::move(*skeleton), std::move(*shapes));
  if (!is_named) return nullptr;
  throw LimitError(message(
      "the skeleton method holds at most {} edges, in a few threads between a few joints; use "
      "`method = auto`",
      kMaxEdges));
}

}  // namespace

bool is_allowed(Rules rules, const Options& options) {
  const auto [symmetry, normal_form, death_moves, merge, split, gaps] = options.reductions;
  const bool tunes_another = !(symmetry && normal_form && merge && split && gaps) ||
                             options.inner_edges || options.key_bits != 0 || options.bands > 1;
  return rules != Rules::misere && (options.method == Method::skeleton ||
                                    (options.method == Method::automatic && !tunes_another));
}

std::optional<std::vector<Shape>> shapes_if_suited(const Skeleton& skeleton, Rules rules,
                                                   const Options& options) {
  constexpr std::size_t kMostShapes = 50'000;
  constexpr std::size_t kWorthListing = 1'000;
  if (options.method == Method::skeleton) return all_shapes(skeleton.form, rules, kMostShapes);
  return has_few_threads(skeleton) ? all_shapes(skeleton.form, rules, kWorthListing) : std::nullopt;
}

}  // namespace skeleton

MethodEntry skeleton_method() { return {skeleton::offer_skeleton}; }

}  // namespace cycles::detail
