#include "methods/blocks/gluing.hpp"

#include <numeric>

namespace cycles::detail {

GlueStep::GlueStep(const Outline& old, Join edge_join, bool every_pair)
    : join(std::move(edge_join)),
      pairs(kEdgeStates * old.size()),
      option_room(draft_options(old.size(), old.options)) {
  if (option_room >= kIllegal / 2) {
    throw LimitError("one half of this board has too many classes to number in 32 bits");
  }
  const std::vector<ClassId>& starts = old.level_starts;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    levels.push_back(
        {starts[i == 0 ? 0 : i - 1], starts[i], starts[std::min(i + 1, starts.size() - 1)]});
  }
  if (every_pair) {
    root_entries.resize(pairs);
    std::iota(root_entries.begin(), root_entries.end(), 0);
    return;
  }
  for (const ClassId root : old.roots) {
    root_entries.push_back(root == kIllegal ? kIllegal : Pair{root, kUnmarked}.entry());
  }
  for (const EdgeState state : {kForward, kBackward}) {
    root_entries.push_back(Pair{old.roots.front(), state}.entry());
  }
}

Outline outline_from(std::span<const Tally> at_levels, std::vector<ClassId> roots) {
  Outline outline{{0}, std::move(roots), options_in(at_levels.back())};
  for (const Tally tally : at_levels) {
    if (classes_in(tally) > outline.size()) outline.level_starts.push_back(classes_in(tally));
  }
  return outline;
}

Classes empty_piece(MemoryBudget& memory) {
  constexpr std::array<u32, 2> kZeros{};
  const std::span<const u32> zeros(kZeros);
  return {{}, {memory, zeros.first(1)}, {{memory, zeros}, {}}};
}

}  // namespace cycles::detail
