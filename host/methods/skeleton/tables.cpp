#include "methods/skeleton/tables.hpp"

#include <numeric>

namespace cycles::detail::skeleton {

RowLevels::RowLevels(const Tables& tables, const Layout& layout, MemoryBudget& memory) {
  const std::span<const Axis> axes(&tables.axes[layout.first_axis], layout.axes);
  const u64 count = layout.size / layout.heaps / axes[0].size;
  if (count > ~u32{0}) throw LimitError("a table of the skeleton method has too many rows");
  rows = HostArray<u32>(memory, count);

  HostArray<u32> levels(memory, count);
  levels[0] = 0;
  u64 known = 1;
  for (const Axis& axis : axes.subspan(1)) {
    for (u64 state = axis.size; state-- > 0;) {
      for (u64 i = 0; i < known; ++i)
        levels[state * known + i] = levels[i] + tables.heights[axis.heights + state];
    }
    known *= axis.size;
  }

  starts.resize(levels[count - 1] + u64{2});
  for (const u32 level : levels) ++starts[level];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (auto row = static_cast<u32>(count); row-- > 0;) rows[--starts[levels[row]]] = row;
}

}  // namespace cycles::detail::skeleton
