// A skeleton's tables on a device. Each launch fills the entries of a table whose heights have one
// sum, with a thread for each.
#include <algorithm>

#include "base/keys.hpp"
#include "device.hpp"
#include "methods/skeleton/tables.hpp"

namespace cycles::detail::CYCLES_BACKEND {
namespace {

using namespace skeleton;

/// Looks at 256 numbers at a time, which fit in registers. Each further window lists the moves
/// again.
struct WindowMex {
  static constexpr u32 kWords = 4;

  struct Window {
    u32 first;
    Array<u64, kWords> bits;
    CYCLES_INLINE void add(u32 option) {
      CYCLES_UNROLL(kWords)
      for (u32 i = 0; i < kWords; ++i)
        bits[i] |= (option - first) / 64 == i ? u64{1} << option % 64 : 0;
    }
  };

  template <class List>
  CYCLES_INLINE u16 of(List list) const {
    for (Window seen{};; seen = {seen.first + 64 * kWords, {}}) {
      list(seen);
      CYCLES_UNROLL(kWords)
      for (u32 i = 0; i < kWords; ++i) {
        if (~seen.bits[i] != 0)
          return static_cast<u16>(seen.first + 64 * i + lowest_index(~seen.bits[i]));
      }
    }
  }
};

/// Rows of one level, by the states of one height on the first axis.
struct Patch {
  u64 first_thread;
  u64 first_row;
  u32 first_state;
  u32 states;
};

struct FillPatches {
  CYCLES_KERNEL void operator()(u64 i, TablesView tables, u64 table, Span<Patch> patches,
                                Span<u32> rows, Span<u16> values) const {
    u64 low = 0;
    for (u64 high = patches.size; high - low > 1;) {
      const u64 middle = (low + high) / 2;
      (patches[middle].first_thread <= i ? low : high) = middle;
    }
    const Patch patch = patches[low];
    const Layout& layout = tables.layouts[table];
    const u32 row = rows[patch.first_row + (i - patch.first_thread) / patch.states];
    Coordinates at;
    find_row(tables, layout, row, at);
    at[0] = patch.first_state + static_cast<u32>((i - patch.first_thread) % patch.states);
    const u64 entry = u64{row} * tables.axes[layout.first_axis].size + at[0];
    WindowMex mex;
    fill_entries(tables, layout, at, values.data, layout.first + entry * layout.heaps, mex);
  }
};

struct Launch {
  u64 first_patch;
  u64 patches;
  u64 threads;
};

std::vector<Launch> plan_launches(const RowLevels& levels, std::span<const u32> heights,
                                  std::vector<Patch>& patches) {
  std::vector<Launch> launches;
  for (u64 sum = 0; sum < levels.size() + heights.back(); ++sum) {
    Launch launch{patches.size(), 0, 0};
    for (auto state = heights.begin(); state != heights.end() && *state <= sum;) {
      const auto next = std::upper_bound(state, heights.end(), *state);
      const u64 level = sum - *state;
      if (level < levels.size() && levels.starts[level] < levels.starts[level + 1]) {
        patches.push_back({launch.threads, levels.starts[level],
                           static_cast<u32>(state - heights.begin()),
                           static_cast<u32>(next - state)});
        ++launch.patches;
        launch.threads += (levels.starts[level + 1] - levels.starts[level]) * patches.back().states;
      }
      state = next;
    }
    if (launch.threads > 0) launches.push_back(launch);
  }
  return launches;
}

}  // namespace

void fill_skeleton(const Tables& tables, std::span<u16> values, Context& context) {
  Device device(context);
  const Remote<TablesView> view = device.upload(tables);
  DeviceArray<u16> filled(device.memory, values.size());
  filled.write(0, values.first(1));
  u64 queued = 0;
  for (u64 table = 0; table < tables.layouts.size(); ++table) {
    context.begin_level(static_cast<unsigned>(table));
    const Layout& layout = tables.layouts[table];
    const Axis& axis = tables.axes[layout.first_axis];
    const RowLevels levels(tables, layout, context.memory);
    std::vector<Patch> planned;
    const std::vector<Launch> launches =
        plan_launches(levels, {&tables.heights[axis.heights], axis.size}, planned);
    const DeviceArray<Patch> patches(device.memory, planned);
    const DeviceArray<u32> rows(device.memory, levels.rows);
    for (const Launch& launch : launches) {
      device.for_each<FillPatches>(launch.threads, view, table,
                                   patches.span(launch.first_patch, launch.patches), rows.span(),
                                   filled.span());
      // The host waits now and then, or it would report progress and stop ahead of the card.
      constexpr u64 kEntriesBetweenWaits = 1 << 22;
      queued += launch.threads * layout.heaps;
      if (queued < kEntriesBetweenWaits) continue;
      system::wait();
      context.advance(std::exchange(queued, 0));
    }
  }
  filled.read(0, values);
  context.advance(queued);
}

}  // namespace cycles::detail::CYCLES_BACKEND
