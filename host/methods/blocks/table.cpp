#include "methods/blocks/table.hpp"

#include <limits>

#include "runtime/counting.hpp"

namespace cycles::detail {
namespace {

constexpr u64 kLinesPerTask = 4096;

void require_below(u64 count, u64 limit) {
  if (count >= limit) throw LimitError("the table of this board is too large to index in 32 bits");
}

const Contact& contact_of(const GluedHalf& half, ClassId of) {
  return half.contacts[half.classes.contacts[of]];
}

/// The bits of a contact that stand for vertex patterns.
u64 vertex_bits(const GluedHalf& half, const CompiledRules& rules) {
  u64 bits = 0;
  for (std::size_t bit = 0; bit < half.shared.size(); ++bit) {
    bits |= u64{rules.patterns[half.shared[bit]].kind == PatternKind::vertex} << bit;
  }
  return bits;
}

/// Whether the other half could forbid every move of a class.
bool may_stick(const GluedHalf& half, u64 vertices, ClassId of) {
  const auto full_vertices = [&](ClassId c) { return contact_of(half, c).full & vertices; };
  return !contact_of(half, of).threat &&
         std::ranges::none_of(half.classes.options[of], [&](ClassId option) {
           return full_vertices(option) == full_vertices(of);
         });
}

/// The kinds that misère play adds to the contacts: one for each way of having few moves left.
using StickingKinds = std::map<std::pair<ContactId, std::vector<u64>>, u32>;

/// Returns the kind of a class that may stick, and adds that kind to the axis if it is new.
u32 sticking_kind(const GluedHalf& half, ClassId of, StickingKinds& known, Axis& axis) {
  std::vector<u64> exits;
  for (const ClassId option : half.classes.options[of])
    exits.push_back(contact_of(half, option).full);
  std::ranges::sort(exits);
  exits.erase(std::ranges::unique(exits).begin(), exits.end());
  const auto [entry, is_new] =
      known.try_emplace({half.classes.contacts[of], exits}, static_cast<u32>(axis.contacts.size()));
  if (is_new) {
    axis.contacts.emplace_back(contact_of(half, of)).may_stick = true;
    axis.exits.insert(axis.exits.end(), exits.begin(), exits.end());
    axis.exit_starts.push_back(static_cast<u32>(axis.exits.size()));
  }
  return entry->second;
}

}  // namespace

Table empty_table(const Group& group, Rules played, u32 planes) {
  assert(group.size() <= kMaxSegments);
  return {{}, {}, played, planes, static_cast<u32>(group.size()), 0, products_of(group), {}};
}

void lay_out_half(Table& table, std::size_t side, GluedHalf half, const TableLayout& cut,
                  MemoryBudget& memory) {
  const bool is_rows = side == 0;
  const Grouping grouping = is_rows ? Grouping::rows : Grouping::columns;
  Orbits orbits = find_orbits(half, cut.rules, cut.group,
                              cut.groups_threats ? grouping : Grouping::none, memory);
  const u32 order = orbits.order;

  // An option is named by its place if it is a column, and by a RowLink if it is a row.
  HostArray<u32> names = std::move(orbits.place_of);
  if (is_rows) {
    require_below(u64{orbits.size()} * kMaxSegments, std::numeric_limits<u32>::max());
    table.shared_patterns = static_cast<u32>(half.shared.size());
    const std::vector<u32> inverses = inverses_of(cut.group);
    parallel_ranges(names.size(), range_for(names.size()), [&](u64 first, u64 count) {
      for (u32& place : std::span(names).subspan(first, count))
        place = RowLink::to(place / order, inverses[place % order]).bits;
    });
  }
  const Classes& classes = half.classes;
  for (const ClassId root : classes.outline.roots) {
    table.roots[side].push_back(root == kIllegal ? kIllegal : names[root]);
  }

  // There is a row for each orbit, and a column for each place.
  const u32 step = is_rows ? order : 1;
  const u64 lines = orbits.class_at.size() / step;
  const auto class_in = [&](u64 line) { return orbits.class_at[line * step]; };
  Axis& axis = is_rows ? table.rows : table.columns;
  for (const u32 start : orbits.level_starts) axis.level_starts.push_back(start * order / step);

  axis.options.starts = HostArray<u32>(memory, lines + 1);
  parallel_ranges(lines, kLinesPerTask, [&](u64 first, u64 count) {
    for (u64 line = first; line < first + count; ++line)
      axis.options.starts[line] = static_cast<u32>(classes.options[class_in(line)].size());
  });
  const u64 total = sum_up(std::span(axis.options.starts).first(lines));
  require_below(std::max(total, orbits.class_at.size()), std::numeric_limits<u32>::max());
  axis.options.starts[lines] = static_cast<u32>(total);
  axis.options.items = HostArray<u32>(memory, total);
  axis.kinds = HostArray<u32>(memory, lines);
  axis.contacts = half.contacts;
  axis.exit_starts.assign(half.contacts.size() + 1, 0);

  const bool misere = table.rules == Rules::misere;
  const u64 vertices = vertex_bits(half, cut.rules);
  parallel_ranges(lines, kLinesPerTask, [&](u64 first, u64 count) {
    for (u64 line = first; line < first + count; ++line) {
      const ClassId here = class_in(line);
      std::ranges::transform(classes.options[here],
                             axis.options.items.data() + axis.options.starts[line],
                             [&](ClassId option) { return names[option]; });
      const bool sticks = misere && may_stick(half, vertices, here);
      axis.kinds[line] = sticks ? kIllegal : classes.contacts[here];
    }
  });
  StickingKinds known;
  for (u64 line = 0; misere && line < lines; ++line) {
    if (axis.kinds[line] == kIllegal)
      axis.kinds[line] = sticking_kind(half, class_in(line), known, axis);
  }
}

}  // namespace cycles::detail
