// A thread takes a whole group, and goes down through its markings.
#include "methods/lanes/lanes.hpp"

#include "runtime/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cycles::detail::cpu::HWY_NAMESPACE {

/// Spreads along every digit up to `step`, a third at a time, so that most of it is in cache.
void spread_all(Filled* run, u64 step) {
  constexpr u64 kInCache = 729;
  if (step > kInCache) {
    for (u64 i = 0; i < step; ++i) spread_fills(run + i, step);
    for (u64 third = 0; third < 3; ++third) spread_all(run + third * step, step / 3);
    return;
  }
  for (Filled* const end = run + 3 * step; step > 0; step /= 3) {
    for (Filled* part = run; part != end; part += 3 * step) {
      for (u64 i = 0; i < step; ++i) spread_fills(part + i, step);
    }
  }
}

void value_group(const LaneGroups& groups, u64 group, Filled* fills, LaneValues* values) {
  const std::vector<u32> steps = groups.steps();
  std::fill_n(fills, count_markings(groups.edges), Filled{});
  for (u64 i = groups.starts[group]; i < groups.starts[group + 1]; ++i)
    fills[groups.patterns[i].marking] |= groups.patterns[i].lane;
  // Only the markings that are kept need their fills.
  for (u32 edge = groups.edges; edge-- > 0;) {
    const u64 lead = steps[edge];
    for (u64 i = 0; i < lead; ++i) fills[lead + i] |= fills[i];
    spread_all(fills + lead, lead / 3);
  }
  for_each_marking(groups.edges, [&](const Marking& marking) HWY_ATTR {
    value_marking(values, marking, fills[marking.number], steps.data());
  });
}

}  // namespace cycles::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cycles::detail::cpu {

HWY_EXPORT(value_group);

std::vector<LaneValues> value_groups(const LaneGroups& groups, Context& context) {
  std::vector<LaneValues> roots(groups.size());
  const u64 workers = std::clamp<u64>(context.memory.free() / groups.bytes_each(), 1,
                                      std::min<u64>(thread_count(), groups.size()));
  std::atomic<u64> next = 0;
  parallel_tasks(workers, [&](u64 /*worker*/) {
    HostArray<Filled> fills(context.memory, count_markings(groups.edges));
    HostArray<LaneValues> values(context.memory, count_kept(groups.edges));
    for (u64 group = next++; group < groups.size(); group = next++) {
      context.poll();
      HWY_DYNAMIC_DISPATCH(value_group)(groups, group, fills.data(), values.data());
      roots[group] = values[0];
    }
  });
  return roots;
}

}  // namespace cycles::detail::cpu
#endif
