#include "methods/blocks/table.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "cycles/errors.hpp"
#include "runtime/counting.hpp"

namespace cycles::detail {
namespace {

constexpr u64 kLinesPerTask = 4096;

void require_below(u64 count, u64 limit) {
  if (count >= limit) throw LimitError("the table of this board is too large to index in 32 bits");
}

/// Gives the classes their kinds, and adds what each kind stands for to an axis. A kind is a
/// contact, except that misère play adds one for each way of having few moves left.
class Kinds {
 public:
  Kinds(const GluedHalf& half, u64 vertex_patterns, Axis& axis)
      : half_(half), vertex_patterns_(vertex_patterns), axis_(axis) {
    axis.contacts = half.contacts;
    axis.exit_starts.assign(half.contacts.size() + 1, 0);
  }

  /// Whether the other half could forbid every move of a class.
  [[nodiscard]] bool may_stick(ClassId of) const {
    const auto full_vertices = [&](ClassId c) { return contact(c).full & vertex_patterns_; };
    return !contact(of).threat &&
           std::ranges::none_of(half_.classes.options[of], [&](ClassId option) {
             return full_vertices(option) == full_vertices(of);
           });
  }

  u32 add_sticking(ClassId of) {
    std::vector<u64> exits;
    for (const ClassId option : half_.classes.options[of]) exits.push_back(contact(option).full);
    std::ranges::sort(exits);
    exits.erase(std::ranges::unique(exits).begin(), exits.end());
    const auto [entry, is_new] = sticking_.try_emplace({half_.classes.contacts[of], exits},
                                                       static_cast<u32>(axis_.contacts.size()));
    if (is_new) {
      axis_.contacts.push_back(contact(of));
      axis_.contacts.back().may_stick = true;
      axis_.exits.insert(axis_.exits.end(), exits.begin(), exits.end());
      axis_.exit_starts.push_back(static_cast<u32>(axis_.exits.size()));
    }
    return entry->second;
  }

 private:
  [[nodiscard]] const Contact& contact(ClassId of) const {
    return half_.contacts[half_.classes.contacts[of]];
  }

  const GluedHalf& half_;
  u64 vertex_patterns_;
  Axis& axis_;
  std::map<std::pair<ContactId, std::vector<u64>>, u32> sticking_;
};

class Layout {
 public:
  Layout(const TableLayout& layout, Rules played, MemoryBudget& memory)
      : rules_(layout.rules),
        group_(layout.group),
        groups_threats_(layout.groups_threats),
        played_(played),
        memory_(memory),
        inverses_(inverses_of(group_)) {}

  Axis rows_of(GluedHalf outer, std::vector<u32>& roots) const {
    return axis_of(std::move(outer), order(), Grouping::rows, roots,
                   [&](u32 place) { return link_to(place).bits; });
  }

  Axis columns_of(GluedHalf inner, std::vector<u32>& roots) const {
    return axis_of(std::move(inner), 1, Grouping::columns, roots, [](u32 place) { return place; });
  }

 private:
  [[nodiscard]] u32 order() const { return static_cast<u32>(group_.size()); }

  [[nodiscard]] RowLink link_to(u32 place) const {
    return RowLink::to(place / order(), inverses_[place % order()]);
  }

  /// One line for every `step` places. `name(place)` is what an option is written as.
  template <class Name>
  Axis axis_of(GluedHalf half, u32 step, Grouping grouping, std::vector<u32>& roots,
               Name name) const {
    Orbits orbits =
        find_orbits(half, rules_, group_, groups_threats_ ? grouping : Grouping::none, memory_);
    HostArray<u32> names = std::move(orbits.place_of);
    parallel_ranges(names.size(), range_for(names.size()), [&](u64 first, u64 count) {
      for (u32& place : std::span(names).subspan(first, count)) place = name(place);
    });
    const Classes& classes = half.classes;
    for (const ClassId root : classes.outline.roots) {
      roots.push_back(root == kIllegal ? kIllegal : names[root]);
    }
    const u64 lines = orbits.class_at.size() / step;
    const auto class_in = [&](u64 line) { return orbits.class_at[line * step]; };
    Axis axis;
    for (const u32 start : orbits.level_starts) axis.level_starts.push_back(start * order() / step);

    axis.options.starts = HostArray<u32>(memory_, lines + 1);
    parallel_ranges(lines, kLinesPerTask, [&](u64 first, u64 count) {
      for (u64 line = first; line < first + count; ++line)
        axis.options.starts[line] = static_cast<u32>(classes.options[class_in(line)].size());
    });
    const u64 total = sum_up(std::span(axis.options.starts).first(lines));
    require_below(std::max(total, orbits.class_at.size()), std::numeric_limits<u32>::max());
    axis.options.starts[lines] = static_cast<u32>(total);
    axis.options.items = HostArray<u32>(memory_, total);
    axis.kinds = HostArray<u32>(memory_, lines);

    Kinds kinds(half, vertex_bits(half), axis);
    parallel_ranges(lines, kLinesPerTask, [&](u64 first, u64 count) {
      for (u64 line = first; line < first + count; ++line) {
        const ClassId here = class_in(line);
        std::ranges::transform(classes.options[here],
                               axis.options.items.data() + axis.options.starts[line],
                               [&](ClassId option) { return names[option]; });
        const bool sticks = played_ == Rules::misere && kinds.may_stick(here);
        axis.kinds[line] = sticks ? kIllegal : classes.contacts[here];
      }
    });
    for (u64 line = 0; played_ == Rules::misere && line < lines; ++line) {
      if (axis.kinds[line] == kIllegal) axis.kinds[line] = kinds.add_sticking(class_in(line));
    }
    return axis;
  }

  [[nodiscard]] u64 vertex_bits(const GluedHalf& half) const {
    u64 bits = 0;
    for (std::size_t bit = 0; bit < half.shared.size(); ++bit) {
      bits |= u64{rules_.patterns[half.shared[bit]].kind == PatternKind::vertex} << bit;
    }
    return bits;
  }

  const CompiledRules& rules_;
  const Group& group_;
  bool groups_threats_;
  Rules played_;
  MemoryBudget& memory_;
  std::vector<u32> inverses_;
};

}  // namespace

Table empty_table(const Group& group, Rules played, u32 planes) {
  assert(group.size() <= kMaxSegments);
  return {{}, {}, played, planes, static_cast<u32>(group.size()), 0, products_of(group), {}};
}

void lay_out_half(Table& table, std::size_t side, GluedHalf half, const TableLayout& cut,
                  MemoryBudget& memory) {
  const Layout layout(cut, table.rules, memory);
  if (side == 1) {
    table.columns = layout.columns_of(std::move(half), table.roots[1]);
    return;
  }
  table.shared_patterns = static_cast<u32>(half.shared.size());
  table.rows = layout.rows_of(std::move(half), table.roots[0]);
  require_below(u64{table.rows.size()} * kMaxSegments, std::numeric_limits<u32>::max());
}

}  // namespace cycles::detail
