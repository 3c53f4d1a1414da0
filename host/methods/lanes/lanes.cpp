#include "methods/lanes/lanes.hpp"

namespace cycles::detail {
namespace {

/// A group takes the same time however few its boards, and three times more for each edge.
bool worth_lanes(std::size_t edges, std::size_t boards) {
  constexpr std::size_t kAlways = 12;
  constexpr std::size_t kMost = 14;
  return edges <= kAlways || (edges <= kMost && boards >= kLanes / 4);
}

void add_board(LaneGroups& groups, const CompiledRules& board, u32 lane) {
  for (const Pattern& pattern : board.patterns) {
    LanePattern added{};
    for (const Dart dart : pattern.darts)
      added.marking += count_markings(edge_of(dart)) * (1 + dart % 2);
    (pattern.kind == PatternKind::cell ? added.lane.cell : added.lane.vertex) = Lanes{1} << lane;
    groups.patterns.push_back(added);
  }
  if (lane == 0) groups.starts.push_back(0);
  groups.starts.back() = groups.patterns.size();
}

std::optional<SmallValues> values_in(const LaneValues& root, u32 lane) {
  using V = LaneValues;
  const auto holds = [&](u32 word) { return (root.words[word] >> lane) % 2 == 1; };
  u32 standard = V::kStandard;
  while (standard < V::kNoDeath && !holds(standard)) ++standard;
  u32 no_death = V::kNoDeath;
  while (no_death < V::kEvenPlay && !holds(no_death)) ++no_death;
  if (standard == V::kNoDeath || no_death == V::kEvenPlay) return std::nullopt;
  return SmallValues{standard - V::kStandard, no_death - V::kNoDeath,
                     holds(V::kEvenPlay) != holds(V::kOddPlay)};
}

std::vector<LaneValues> value_on(Backend backend, const LaneGroups& groups, Context& context) {
  try {
    return CYCLES_ON(backend, value_groups(groups, context));
  } catch (const DeviceFull& error) {
    static std::atomic<bool> told = false;  // A census makes thousands of calls.
    if (!told.exchange(true))
      context.note(std::string("the CPU is used instead of the GPU: ") + error.what());
    return value_on(Backend::cpu, groups, context);
  } catch (const LimitError&) {
    return std::vector<LaneValues>(groups.size());  // The other methods need less memory.
  }
}

}  // namespace

std::vector<std::optional<SmallValues>> solve_side_by_side(std::span<const CompiledRules> boards,
                                                           Backend backend, Context& context) {
  std::map<std::size_t, std::vector<std::size_t>> by_edges;
  for (std::size_t i = 0; i < boards.size(); ++i) by_edges[boards[i].edges()].push_back(i);
  std::vector<std::optional<SmallValues>> values(boards.size());
  for (const auto& [edges, alike] : by_edges) {
    if (!worth_lanes(edges, alike.size())) continue;
    LaneGroups groups;
    groups.edges = static_cast<u32>(edges);
    for (u32 i = 0; i < alike.size(); ++i) add_board(groups, boards[alike[i]], i % kLanes);
    const std::vector<LaneValues> roots = value_on(backend, groups, context);
    for (u32 i = 0; i < alike.size(); ++i)
      values[alike[i]] = values_in(roots[i / kLanes], i % kLanes);
  }
  return values;
}

}  // namespace cycles::detail
