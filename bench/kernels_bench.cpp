// The hot kernels of the `cpu` back end, each on one thread.
#include <benchmark/benchmark.h>

#include "base/random.hpp"
#include "base/sort.hpp"
#include "cpu/bit_sliced.hpp"
#include "cpu/value_table.hpp"
#include "cycles/families.hpp"
#include "methods/blocks/kernels.hpp"
#include "methods/blocks/plan.hpp"
#include "solve/planner.hpp"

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

TableLayout layout_of(std::string_view spec, const Context& context) {
  Options options = context.options;
  options.method = Method::blocks;
  const Position position(make_family(spec));
  return static_cast<BlocksPlan&>(
             *choose_plan(request_for(position, {Rules::no_death, 1}, options)))
      .layout();
}

GluedHalf glued(const TableLayout& layout, std::span<const EdgeId> order, MemoryBudget& memory) {
  const std::unique_ptr<Gluer> gluer = cpu::make_gluer(empty_piece(memory), memory);
  Contacts contacts(layout.rules, Rules::no_death, memory);
  for (const EdgeId edge : order) gluer->glue(GlueStep(gluer->outline(), contacts.add_edge(edge)));
  return {gluer->take(), contacts.as_bits(), contacts.open_patterns()};
}

void glue_half(benchmark::State& state) {
  Context context({});
  const TableLayout layout = layout_of("fan:14", context);
  u64 classes = 0;
  with_threads(1, [&] {
    while (state.KeepRunning())
      classes = glued(layout, layout.outer, context.memory).classes.outline.size();
  });
  count_items(state, classes);
}
BENCHMARK(glue_half);

void fill_table(benchmark::State& state) {
  Context context({});
  MemoryBudget& memory = context.memory;
  const TableLayout layout = layout_of("fan:14", context);
  Table table = empty_table(layout.group, Rules::no_death, 1);
  for (const std::size_t side : {0U, 1U}) {
    lay_out_half(table, side, glued(layout, side == 0 ? layout.outer : layout.inner, memory),
                 layout, memory);
  }
  const Axis& rows = table.rows;
  RowOrder order(table, {}, kLineBits, memory);
  Imports imports(table);
  const BandTable band(table, {0, table.orbits()}, {}, imports, memory);
  with_threads(1, [&] {
    const std::unique_ptr<Filler> filler = cpu::make_filler({band, order, 0, 1}, context);
    filler->warm_up();
    while (state.KeepRunning()) filler->fill(filler->schedule().batches);
  });
  count_items(state, u64{rows.size()} * table.columns.size());
}
BENCHMARK(fill_table);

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
  table.add(0, keys.size(), keys, std::vector<Nimber>(keys.size()).data());
  while (state.KeepRunning()) {
    for (const u64 key : keys)
      benchmark::DoNotOptimize(table.find(OneLevel{}, key, table.home(0, key)));
  }
  count_items(state, keys.size());
}
BENCHMARK(look_up)->Arg(1 << 14)->Arg(1 << 22);

}  // namespace
}  // namespace cycles::detail
