// Small boards on a device: each launch values one level of every group that fits, a thread for
// each marking. The build compiles this file twice.
#include <bit>

#include "device.hpp"
#include "methods/lanes/lanes.hpp"

namespace cycles::detail::CYCLES_BACKEND {
namespace {

struct ClearFills {
  CYCLES_KERNEL void operator()(u64 i, Span<Filled> fills) const { fills[i] = {0, 0}; }
};

struct SetFills {
  CYCLES_KERNEL void operator()(u64 group, Span<LanePattern> patterns, Span<u64> starts,
                                u64 markings, Span<Filled> fills) const {
    for (u64 i = starts[group]; i < starts[group + 1]; ++i)
      fills[group * markings + patterns[i].marking] |= patterns[i].lane;
  }
};

struct SpreadFills {
  CYCLES_KERNEL void operator()(u64 i, u64 step, Span<Filled> fills) const {
    spread_fills(&fills[i / step * 3 * step + i % step], step);
  }
};

struct ValueLevel {
  CYCLES_KERNEL void operator()(u64 i, Span<Marking> level, Span<u32> steps, u64 markings,
                                Span<Filled> fills, Span<LaneValues> values) const {
    const Marking marking = level[i % level.size];
    const u64 group = i / level.size;
    value_marking(&values[group * ((markings + 1) / 2)], marking,
                  fills[group * markings + marking.number], steps.data);
  }
};

struct TakeRoots {
  CYCLES_KERNEL void operator()(u64 group, u64 kept, Span<LaneValues> values,
                                Span<LaneValues> roots) const {
    roots[group] = values[group * kept];
  }
};

/// The fullest markings first.
std::vector<DeviceArray<Marking>> upload_levels(DeviceMemory& memory, u32 edges) {
  std::vector<std::vector<Marking>> levels(edges + 1);
  for_each_marking(edges, [&](const Marking& marking) {
    levels[static_cast<u32>(std::popcount(marking.unmarked))].push_back(marking);
  });
  std::vector<DeviceArray<Marking>> uploaded;
  for (const std::vector<Marking>& level : levels) uploaded.emplace_back(memory, level);
  return uploaded;
}

}  // namespace

std::vector<LaneValues> value_groups(const LaneGroups& groups, Context& context) {
  Device device(context);
  const u64 markings = count_markings(groups.edges);
  const u64 kept = count_kept(groups.edges);
  const std::vector<DeviceArray<Marking>> levels = upload_levels(device.memory, groups.edges);
  const DeviceArray<u32> steps(device.memory, groups.steps());
  const DeviceArray<LanePattern> patterns(device.memory, groups.patterns);
  const DeviceArray<u64> starts(device.memory, groups.starts);
  const DeviceArray<LaneValues> roots(device.memory, groups.size());
  // Enough markings to fill any card, and no more.
  const u64 bytes = std::min(device.memory.room(), u64{1} << 31);
  const u64 batch = context.batch(std::min(bytes / groups.bytes_each(), groups.size()));
  const DeviceArray<Filled> fills(device.memory, batch * markings);
  const DeviceArray<LaneValues> values(device.memory, batch * kept);
  for (u64 first = 0; first < groups.size(); first += batch) {
    const u64 count = std::min(batch, groups.size() - first);
    device.for_each<ClearFills>(count * markings, fills.span());
    device.for_each<SetFills>(count, patterns.span(), starts.span(first, count + 1), markings,
                              fills.span());
    for (const u64 step : groups.steps())
      device.for_each<SpreadFills>(count * markings / 3, step, fills.span());
    for (const DeviceArray<Marking>& level : levels) {
      device.for_each<ValueLevel>(count * level.size(), level.span(), steps.span(), markings,
                                  fills.span(), values.span());
    }
    device.for_each<TakeRoots>(count, kept, values.span(), roots.span(first, count));
  }
  std::vector<LaneValues> found(groups.size());
  roots.read(0, found);
  return found;
}

}  // namespace cycles::detail::CYCLES_BACKEND
