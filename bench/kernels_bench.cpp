// The hot kernels of the `cpu` back end, each on one thread and on the states of a real level.
#include <benchmark/benchmark.h>

#include "base/random.hpp"
#include "base/sort.hpp"
#include "cycles/families.hpp"
#include "solver/blocks/plan.hpp"
#include "solver/chunks.hpp"
#include "solver/cpu/backend.hpp"
#include "solver/cpu/bit_sliced.hpp"
#include "solver/cpu/links.hpp"
#include "solver/cpu/tile.hpp"
#include "solver/cpu/value_table.hpp"
#include "solver/parts/game.hpp"

namespace cycles::detail {
namespace {

CompiledRules rules_of(std::string_view spec) { return compile_rules(Position(make_family(spec))); }

void count_items(benchmark::State& state, u64 each_round) {
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(each_round));
}

std::vector<u64> random_keys(u64 count) {
  Random random;
  std::vector<u64> keys(count);
  for (u64& key : keys) key = random.next() | 1;
  return keys;
}

/// One chunk from the middle of a run by blocks, and the level below it.
struct MiddleChunk {
  static constexpr unsigned kLevel = 6;

  Context context{{}};
  BlocksPlan plan = plan_blocks(rules_of("house:7"), {Rules::no_death, 1}, context);
  Half<u64> outer{plan.split, Side::outer, plan.rules};
  HalfView<u64> half = outer.view(OnHost{});
  Levels<u64> levels = find_levels(outer, *cpu::make_forward(outer, context), context);
  std::span<const u64> states{levels[kLevel].data(), std::min(kChunkStates, levels[kLevel].size())};
  cpu::Links<u64> links{context.memory};

  void find_links() { links.find(half, states, outer.max_children(kLevel), levels[kLevel + 1]); }
};

void find_links(benchmark::State& state) {
  MiddleChunk chunk;
  while (state.KeepRunning()) chunk.find_links();
  count_items(state, chunk.links.count());
}
BENCHMARK(find_links);

void solve_tile(benchmark::State& state) {
  MiddleChunk chunk;
  chunk.find_links();
  const BlockView block = chunk.plan.tables.view(OnHost{});
  ChunkPool<Unit> pool(chunk.context.memory, block.block_units());
  ChunkedValues<Unit> below(pool);
  below.reset(chunk.levels[MiddleChunk::kLevel + 1].size());
  for (u64 i = 0; i < below.chunk_count(); ++i)
    std::fill_n(below.chunk(i), kChunkStates * block.block_units(), Unit{});
  std::vector<cpu::TileState> states;
  for (u64 i = 0; i < chunk.states.size(); ++i) {
    states.push_back({chunk.links.of(i), contact_of(chunk.half, chunk.states[i], false), 0});
  }
  HostArray<Unit> scratch(chunk.context.memory, cpu::tile_scratch_units(block));
  const cpu::Tile tile{states, below.chunks(), pool.take(), scratch.data()};
  while (state.KeepRunning()) cpu::solve_tile(block, tile);
  count_items(state, states.size() * chunk.plan.tables.rows());
}
BENCHMARK(solve_tile);

void take_parts(benchmark::State& state, std::string_view spec) {
  const PartsLayout layout = lay_out_parts(rules_of(spec), {.no_death = true}, true, true);
  const cpu::BitSlicedRules rules(layout);
  MemoryBudget memory(u64{1} << 30);
  HostArray<u64> rests(memory, 8 * cpu::kBitSlicedKeys);
  HostArray<u64> parts(memory, rests.size());
  HostArray<u64> scratch(memory, rules.scratch_words(1));
  std::vector<u64> markings = random_keys(rests.size());
  for (u64& key : markings) key = (key | ~both_ways(key)) & all_darts<u64>(layout.edges());
  while (state.KeepRunning()) {
    std::ranges::copy(markings, rests.data());
    cpu::take_bit_sliced(rules, 1, rests.data(), parts.data(), rests.size(), true, scratch.data());
  }
  count_items(state, rests.size());
}
BENCHMARK_CAPTURE(take_parts, fan, "fan:11");
BENCHMARK_CAPTURE(take_parts, prism, "prism:7");

void sort_keys(benchmark::State& state) {
  const std::vector<u64> keys = random_keys(1 << 16);
  while (state.KeepRunning()) {
    std::vector<u64> copy = keys;
    benchmark::DoNotOptimize(sort_unique(std::span(copy)));
  }
  count_items(state, keys.size());
}
BENCHMARK(sort_keys);

void look_up(benchmark::State& state) {
  struct OneLevel {
    static u32 level_of(u64 /*key*/) { return 0; }
  };
  const std::vector<u64> keys = random_keys(static_cast<u64>(state.range(0)));
  MemoryBudget memory(u64{1} << 30);
  cpu::ValueTable<u64> table(memory, 1, keys.size());
  table.add_level(0, keys, std::vector<Nimber>(keys.size()));
  while (state.KeepRunning()) {
    for (const u64 key : keys)
      benchmark::DoNotOptimize(table.find(OneLevel{}, key, table.home(0, key)));
  }
  count_items(state, keys.size());
}
BENCHMARK(look_up)->Arg(1 << 14)->Arg(1 << 22);

}  // namespace
}  // namespace cycles::detail
