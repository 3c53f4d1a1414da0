// The backward pass of the blocks method. To the driver a row is a state. Rows are numbered from
// the end of the game up, and keys and levels from its start down, so both run the other way.
#pragma once

#include "engine/level_method.hpp"
#include "methods/blocks/row_shape.hpp"
#include "methods/blocks/schedule.hpp"

namespace cycles::detail {

/// A table's rows as the driver sees them.
struct KeyedRows {
  Table table;
  HostArray<u32> last_parents;

  [[nodiscard]] u64 key_of(u32 row) const { return table.rows.size() - 1 - row; }
  [[nodiscard]] u32 row_of(u64 key) const { return static_cast<u32>(table.rows.size() - 1 - key); }
  [[nodiscard]] unsigned level_of(u64 key) const {
    return table.rows.levels() - 1 - table.rows.level_of(row_of(key));
  }
  [[nodiscard]] RowShape shape() const {
    return {table.planes, table.segments, table.view(OnHost{}).segment_words(), table.products};
  }
};

/// With `hold`, every live row stays in the back end's slots, which is by far the faster. Without,
/// rows live in the store, and the slots take only those being filled. Returns null if this store
/// rules that choice out, and throws LimitError if it does not fit.
std::unique_ptr<BackwardPass<u64>> make_row_pass(const KeyedRows& rows, LevelStore<u64>& store,
                                                 Backend backend, bool hold);

}  // namespace cycles::detail
