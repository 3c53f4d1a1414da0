// Lays two glued halves out as a table, which table_view.hpp describes.
#pragma once

#include <array>
#include <vector>

#include "board/group.hpp"
#include "methods/blocks/orbits.hpp"
#include "methods/blocks/table_view.hpp"

namespace cycles::detail {

// The cut of a table, which the planner chooses and a workdir records.

/// Everything that fixes the rows and columns of a run.
struct TableLayout {
  CompiledRules rules;
  Group group;                 ///< Symmetries that keep the halves.
  std::vector<EdgeId> outer;   ///< The edges of the rows, in the order of gluing.
  std::vector<EdgeId> inner;   ///< And of the columns.
  bool merge = true;           ///< Reductions::merge.
  bool groups_threats = true;  ///< See Grouping. False in canonical form 2.

  friend bool operator==(const TableLayout&, const TableLayout&) = default;
};

struct Axis {
  Lists options;
  HostArray<u32> kinds;
  std::vector<Contact> contacts;
  std::vector<u32> exit_starts;
  std::vector<u64> exits;
  std::vector<u32> level_starts;  ///< Rows, or columns, of one level do not depend on each other.

  [[nodiscard]] u32 size() const { return options.size(); }
  [[nodiscard]] unsigned levels() const { return static_cast<unsigned>(level_starts.size() - 1); }
  [[nodiscard]] bool is_quiet(u32 line) const { return !contacts[kinds[line]].threat; }
  [[nodiscard]] unsigned level_of(u32 line) const {
    return static_cast<unsigned>(std::ranges::upper_bound(level_starts, line) -
                                 level_starts.begin() - 1);
  }

  template <class Place>
  AxisView view(Place&& place) const {
    return {options.view(place), place(kinds), place(contacts), place(exit_starts), place(exits)};
  }
};

struct Table {
  Axis rows;
  Axis columns;
  Rules rules = Rules::standard;
  u32 planes = 1;
  u32 segments = 1;
  u32 shared_patterns = 0;
  std::vector<u8> products;
  /// The Outline::roots of the outer half as RowLinks, and those of the inner half as columns.
  std::array<std::vector<u32>, 2> roots;
  bool glued_on_device = false;

  [[nodiscard]] u32 orbits() const { return columns.size() / segments; }
};

/// A table with no rows or columns yet. The symmetries must keep the halves.
Table empty_table(const Group& group, Rules played, u32 planes);

/// Gives it its rows from side 0, or its columns from side 1. The two may be done at once. Throws
/// LimitError if the table is too large to index.
void lay_out_half(Table& table, std::size_t side, GluedHalf half, const TableLayout& cut,
                  MemoryBudget& memory);

}  // namespace cycles::detail
