#include "methods/blocks/bands.hpp"

namespace cycles::detail {
namespace {

std::span<const u32> options_of(const Table& table, Interval band) {
  const Lists& lists = table.columns.options;
  return {lists.items.data() + lists.starts[u64{band.first} * table.segments],
          lists.items.data() + lists.starts[u64{band.end} * table.segments]};
}

Axis columns_of(const Table& table, Interval band, std::span<const u32> imports,
                MemoryBudget& memory) {
  const Axis& whole = table.columns;
  const u32 segments = table.segments;
  const Interval own{band.first * segments, band.end * segments};
  HostArray<u32> renumbered(memory, own.end);
  for (u32 column = own.first; column < own.end; ++column) renumbered[column] = column - own.first;
  u32 next = own.size();
  for (const u32 orbit : imports) {
    for (u32 segment = 0; segment < segments; ++segment)
      renumbered[orbit * segments + segment] = next++;
  }

  const std::span<const u32> options = options_of(table, band);
  Axis axis{{{memory, own.size() + 1}, {memory, options.size()}},
            {memory, std::span(&whole.kinds[own.first], own.size())},
            whole.contacts,
            whole.exit_starts,
            whole.exits,
            {0}};
  for (u32 i = 0; i <= own.size(); ++i)
    axis.options.starts[i] = whole.options.starts[own.first + i] - whole.options.starts[own.first];
  std::ranges::transform(options, axis.options.items.begin(),
                         [&](u32 option) { return renumbered[option]; });
  for (const u32 start : whole.level_starts) {
    if (own.first < start && start < own.end) axis.level_starts.push_back(start - own.first);
  }
  axis.level_starts.push_back(own.size());
  return axis;
}

}  // namespace

std::vector<Band> split_bands(std::span<const Band> bands, u32 count, u32 rows) {
  const u64 orbits = bands.back().columns.end;
  std::vector<Band> split;
  for (const auto& [columns, rows_done] : bands) {
    const u64 width = columns.size();
    const u64 wanted = rows_done == rows ? 1 : (width * count + orbits / 2) / orbits;
    // A band's rows are padded to whole lines, so it is cut at lines if it has enough.
    const u64 grain = width / kLineBits >= wanted ? kLineBits : kBandGrain;
    const u64 grains = divide_up(width, grain);
    const u64 parts = std::clamp<u64>(wanted, 1, grains);
    const auto start = [&](u64 part) {
      return columns.first + static_cast<u32>(std::min(width, grains * part / parts * grain));
    };
    for (u64 part = 0; part < parts; ++part)
      split.push_back({{start(part), start(part + 1)}, rows_done});
  }
  return split;
}

RowShape shape_of(const Table& table, Interval band) {
  return {table.planes, table.segments, static_cast<u32>(round_up(band.size(), kLineBits) / 64),
          table.products};
}

std::span<const u32> Imports::of(Interval band) {
  const auto [entry, is_new] = known_.try_emplace(band);
  if (!is_new || band.first == 0) return entry->second;
  const u32 segments = table_.segments;
  std::vector<u8> is_option(u64{band.end} * segments);
  for (const u32 option : options_of(table_, band)) is_option[option] = 1;
  for (u32 orbit = 0; orbit < band.first; ++orbit) {
    if (std::ranges::max(std::span(is_option).subspan(u64{orbit} * segments, segments)) == 1)
      entry->second.push_back(orbit);
  }
  return entry->second;
}

std::span<const u32> Imports::of(Interval band, Interval from) {
  const std::span<const u32> all = of(band);
  return {std::ranges::lower_bound(all, from.first), std::ranges::lower_bound(all, from.end)};
}

BandTable::BandTable(const Table& table, Interval band, std::span<const Band> later,
                     Imports& imports, MemoryBudget& memory)
    : table_(table), imports_(static_cast<u32>(imports.of(band).size())) {
  if (band.size() < table.orbits()) own_ = columns_of(table, band, imports.of(band), memory);
  for (const Band& other : later) {
    for (const u32 orbit : imports.of(other.columns, band)) exports_.push_back(orbit - band.first);
  }
}

}  // namespace cycles::detail
