// Whole rows of a band as tiles: the live ones for a checkpoint, or all for a store. A tile is some
// rows of one block, laid out as in row_shape.hpp, and a row is never in two tiles of one band.
#pragma once

#include "methods/blocks/open_band.hpp"

namespace cycles::detail {

/// Writes rows of one block, which `words` holds. With `live_only`, a tile of dead rows is left
/// out.
void write_row_tiles(const OpenBand& band, Interval rows, std::span<const u64> words,
                     bool live_only);

/// Gives a band that an earlier start began its live rows back.
void restore_rows(OpenBand& band);

/// A sum over bytes, so it does not depend on how the table is cut.
u64 digest_rows(const Table& table, Interval rows, Interval band, std::span<const u64> words);

/// Reads a finished store.
class StoredTable {
 public:
  StoredTable(const Table& table, const TileStore& store) : table_(table), store_(store) {}

  Bound value(RowLink link, u32 column);
  /// For each level of rows, from the end of the game up.
  [[nodiscard]] std::vector<u64> digests() const;

 private:
  [[nodiscard]] HostArray<u64> load(const Tile& tile) const;

  const Table& table_;
  const TileStore& store_;
  std::vector<Tile> tiles_;                ///< They are listed at the first query.
  std::map<Tile, HostArray<u64>> recent_;  ///< A query asks for many neighbours.
};

/// The value at a column of the whole table, in a row of the band that has that column.
Bound value_in(const Table& table, Interval band, const u64* row, u32 element, u32 column);

}  // namespace cycles::detail
