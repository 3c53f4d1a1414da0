// Lays two glued halves out as a table, which table_view.hpp describes.
#pragma once

#include <array>
#include <vector>

#include "board/group.hpp"
#include "methods/blocks/gluing.hpp"
#include "methods/blocks/table_view.hpp"

namespace cycles::detail {

// Sorts a half's classes into orbits, under symmetries of the board that keep the half.

/// Each orbit has one place for each symmetry: place `orbit * order + g` holds the image under g of
/// the orbit's first class. A class that some symmetry fixes is in several places.
struct Orbits {
  u32 order = 1;
  HostArray<ClassId> class_at;  ///< The class at each place.
  HostArray<u32> place_of;      ///< One of the places of each class.
  /// Orbits are numbered by level, and options are on lower levels. Each is on the highest level
  /// that it can be, so that a row is filled late and held for a short time.
  std::vector<u32> level_starts;

  [[nodiscard]] u32 size() const { return level_starts.back(); }
};

/// How the orbits that hold a threat are set apart from the others of their level, so that the
/// plane which bars threats can pass over them.
enum class Grouping : u8 { none, rows, columns };

Orbits find_orbits(const GluedHalf& half, const CompiledRules& rules, const Group& group,
                   Grouping grouping, MemoryBudget& memory);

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
