// A thread takes a whole group, and goes down through its markings.
#include "methods/lanes/lanes.hpp"

#include "base/parallel.hpp"

namespace cycles::detail::cpu {
namespace {

void find_fills(const LaneGroups& groups, u64 group, HostArray<Filled>& fills) {
  std::ranges::fill(fills, Filled{});
  for (u64 i = groups.starts[group]; i < groups.starts[group + 1]; ++i)
    fills[groups.patterns[i].marking] |= groups.patterns[i].lane;
  for (const u64 step : groups.steps()) {
    for (Filled* run = fills.begin(); run != fills.end(); run += 3 * step) {
      for (u64 i = 0; i < step; ++i) spread_fills(run + i, step);
    }
  }
}

void find_values(const std::vector<u32>& steps, const HostArray<Filled>& fills,
                 LaneValues* values) {
  u64 forward = 0;
  u64 unmarked = 0;
  for (u64 marking = fills.size(); marking-- > 0;) {
    value_marking(values + marking, fills[marking], static_cast<u32>(unmarked), steps.data());
    // Counting down: the low run of 0s turns to 2s, and the next digit falls by one.
    const u64 falls = ~unmarked & (unmarked + 1);
    unmarked = (unmarked & ~(falls - 1)) | (forward & falls);
    forward ^= falls;
  }
}

}  // namespace

std::vector<LaneValues> value_groups(const LaneGroups& groups, Context& context) {
  std::vector<LaneValues> roots(groups.size());
  const std::vector<u32> steps = groups.steps();
  const u64 workers = std::clamp<u64>(context.memory.free() / groups.bytes_each(), 1,
                                      std::min<u64>(thread_count(), groups.size()));
  std::atomic<u64> next = 0;
  parallel_tasks(workers, [&](u64 /*worker*/) {
    HostArray<Filled> fills(context.memory, count_markings(groups.edges));
    HostArray<LaneValues> values(context.memory, fills.size());
    for (u64 group = next++; group < groups.size(); group = next++) {
      find_fills(groups, group, fills);
      find_values(steps, fills, values.data());
      roots[group] = values[0];
    }
  });
  return roots;
}

}  // namespace cycles::detail::cpu
