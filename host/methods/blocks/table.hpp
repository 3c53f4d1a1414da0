// Lays two glued halves out as a table, which table_view.hpp describes.
#pragma once

#include <optional>
#include <vector>

#include "methods/blocks/orbits.hpp"
#include "methods/blocks/table_view.hpp"

namespace cycles::detail {

struct Axis {
  Lists options;
  HostArray<u32> kinds;
  std::vector<Contact> contacts;
  std::vector<u32> exit_starts;
  std::vector<u64> exits;
  std::vector<u32> level_starts;  ///< Rows, or columns, of one level do not depend on each other.

  [[nodiscard]] u32 size() const { return options.size(); }
  [[nodiscard]] unsigned levels() const { return static_cast<unsigned>(level_starts.size() - 1); }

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
  /// The starting position, then the position after each dart of the outer half and of the inner,
  /// in the order of gluing. Nothing for a dart that breaks a rule within its half.
  std::vector<std::optional<Probe>> probes;

  template <class Place>
  TableView view(Place&& place) const {
    return {rows.view(place),
            columns.view(place),
            planes,
            segments,
            static_cast<u32>(divide_up(columns.size() / segments, kLineBits)),
            kFirstPatternTrait + 2 * shared_patterns,
            rules == Rules::no_death,
            rules == Rules::misere,
            place(products)};
  }
};

/// The symmetries must keep the halves. Throws LimitError if the table is too large to index.
Table lay_out_table(GluedHalf outer, GluedHalf inner, const CompiledRules& rules,
                    const Group& group, Rules played, u32 planes, MemoryBudget& memory);

/// What is kept of a filled table.
struct TableValues {
  /// For each probe, the plane that holds its bit, or the number of planes if none does.
  std::vector<u32> probed;
  std::vector<u64> digests;  ///< If asked for: for each level of rows, from the start of the game.
};

}  // namespace cycles::detail
