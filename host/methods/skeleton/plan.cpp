// The skeleton method's offer to the planner. Its tables live in one process's memory.
#include "methods/skeleton/plan.hpp"

#include "base/message.hpp"
#include "methods/skeleton/entry.hpp"
#include "methods/skeleton/method.hpp"

namespace cycles::detail {
namespace skeleton {
namespace {

struct AxisSize {
  double states = 0;
  double moves = 0;  ///< Of a state, on average.
};

Reach reach_along(std::span<const Arrow> marks) {
  const auto unmarked_run = [](const auto& begin, const auto& end) {
    return static_cast<u32>(
        std::find_if(begin, end, [](Arrow arrow) { return arrow != Arrow::none; }) - begin);
  };
  const auto length = static_cast<u32>(marks.size());
  return {length,
          length,
          {unmarked_run(marks.begin(), marks.end()), unmarked_run(marks.rbegin(), marks.rend())},
          static_cast<u32>(std::ranges::count(marks, Arrow::none))};
}

AxisSize whole_size(const Reach& reach) {
  return {reach.longest - reach.shortest + 1.0, 1.0 * (reach.longest + reach.shortest)};
}

/// Fitted to the counts: two tips, and a number of middles that grows as the square of their room.
AxisSize directed_size(const Reach& reach) {
  const double room = std::min(reach.longest, 2 * reach.unmarked + 1);
  const double share = 16 * (reach.tips[0] + 1.0) * (reach.tips[1] + 1.0) / (room * room);
  const double states = (room + 2.5) * (room + 2.5) * (room + 2.5) * (room + 2.5) / 108;
  return {std::max(1.0, states * std::min(share, 1.0)), 0.8 * room};
}

AxisSize legs_size(const Reach& reach, const Thread& thread, u32 end) {
  const double length = reach.tips.at(end);
  const double lengths = whole_size(reach).states;
  if (thread.copies == 1) return {2 * length + (thread.links_joints() ? 1 : lengths), length};
  // The ways to share the copies among the kinds of leg, for each way that arrows meet the joint.
  const double kinds = std::max(2 * length - 1, 1.0);
  double ways = 2 * lengths;
  for (u32 copy = 1; copy <= thread.copies; ++copy) ways *= (kinds + copy) / copy;
  return {ways + 1, std::min<double>(thread.copies, kinds) * length};
}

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

void Reach::take_in(const Reach& other) {
  shortest = std::min(shortest, other.shortest);
  longest = std::max(longest, other.longest);
  tips = {std::max(tips[0], other.tips[0]), std::max(tips[1], other.tips[1])};
  unmarked = std::max(unmarked, other.unmarked);
}

std::vector<Reach> reach_of(const Skeleton& skeleton) {
  std::vector<Reach> reach(skeleton.marks.size());
  for (u32 thread = 0; thread < reach.size(); ++thread) {
    const std::span marks(skeleton.marks[thread]);
    const u32 length = skeleton.length(thread);
    for (std::size_t first = 0; first < marks.size(); first += length)
      reach[thread].take_in(reach_along(marks.subspan(first, length)));
  }
  return reach;
}

Cost predict(const Form& form, std::span<const Reach> reach, std::span<const Shape> shapes,
             Rules rules) {
  constexpr double kSecondsToFindAMove = 2e-7;
  constexpr double kSecondsToLayOutATable = 1e-5;
  constexpr double kSecondsAnAxis = 5e-9;
  constexpr double kSecondsAMove = 5e-10;
  constexpr double kSlowerWithHeaps = 2.2;  // Those tables are not filled a row at a time.
  constexpr double kBytesToFindAState = 100;
  constexpr double kLegsThatDoubleAState = 50;
  constexpr double kBytesAtLeast = 200;

  std::vector<u32> lengths;
  Cost cost{.bytes = kBytesAtLeast, .cores_in_a_card = 50};
  const auto add_pool = [&](AxisSize pool, u32 copies) {
    const double longer = 1 + copies / kLegsThatDoubleAState;
    cost.core_seconds += kSecondsToFindAMove * longer * pool.states * (pool.moves + 1);
    cost.bytes += pool.states * (kBytesToFindAState * longer + sizeof(Image) * pool.moves);
  };
  for (u32 i = 0; i < reach.size(); ++i) {
    const Thread& thread = form.threads[i];
    lengths.push_back(reach[i].longest);
    cost.core_seconds += 20 * kSecondsAMove * reach[i].longest * reach[i].longest;
    if ((form.in_cells(form.start) >> i) % 2 == 1) add_pool(directed_size(reach[i]), 1);
    for (const u32 end : {0U, 1U}) {
      if (thread.ends.at(end) != kFreeEnd)
        add_pool(legs_size(reach[i], thread, end), thread.copies);
    }
  }

  double most_rows = 0;
  for (const Shape& shape : shapes) {
    const double heaps = count_heaps(form, shape, rules, lengths);
    double entries = heaps;
    double seconds = kSecondsAMove * heaps / 2;
    double longest_axis = 1;
    for (const auto [thread, end] : slots_of(form, shape)) {
      const Mode mode = shape.mode(thread);
      const AxisSize axis = mode == Mode::whole ? whole_size(reach[thread])
                            : mode == Mode::cut
                                ? legs_size(reach[thread], form.threads[thread], end)
                                : directed_size(reach[thread]);
      entries *= axis.states;
      seconds += kSecondsAnAxis * static_cast<double>(1 + modes_after(mode).size()) +
                 kSecondsAMove * axis.moves;
      longest_axis = std::max(longest_axis, std::min(axis.states, 64.0));
    }
    cost.states += entries;
    cost.core_seconds +=
        kSecondsToLayOutATable + entries * seconds * (heaps > 1 ? kSlowerWithHeaps : 1);
    most_rows = std::max(most_rows, entries / heaps / longest_axis);
  }
  cost.bytes += sizeof(u16) * cost.states + 2 * sizeof(u32) * most_rows;
  cost.device_bytes = cost.bus_bytes = cost.bytes;
  return cost;
}

bool is_allowed(Rules rules, const Options& options) {
  return rules != Rules::misere &&
         (options.method == Method::skeleton ||
          (options.method == Method::automatic && !tunes_a_method(options)));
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
