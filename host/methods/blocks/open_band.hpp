// The band that a process is filling: its live rows, on some back end, and how far it has come.
#pragma once

#include "methods/blocks/kernels.hpp"
#include "methods/blocks/tile_store.hpp"

namespace cycles::detail {

/// What all bands of a run share.
struct TableWork {
  const Table& table;
  TileStore& store;
  RowOrder order;
  Imports imports;
};

class OpenBand {
 public:
  /// For the first of these bands; the rest are all that follow it. Throws LimitError if it does
  /// not fit.
  OpenBand(TableWork& work, std::span<const Band> bands, Backend backend);

  /// The blocks that one fill should take, by their time and by the memory for their halo.
  [[nodiscard]] u32 step_blocks() const { return step_blocks_; }
  /// The most bytes of halos from other ranks that may wait in memory beside it, if a batch has up
  /// to this many blocks.
  [[nodiscard]] u64 waiting_bytes(u32 batch_blocks) const;
  /// The blocks of the next fill: up to this many, and none past a row. There may be none.
  [[nodiscard]] Interval next_blocks(u32 most, u32 row_limit) const;
  [[nodiscard]] std::span<const ScheduledBatch> batches_in(Interval blocks) const;
  void fill(Interval blocks);

  /// Copies out some rows that are done. With `live_only`, dead ones are zeros. Without, the rows
  /// must be of the level last filled.
  std::span<u64> read(Interval rows, bool live_only);
  /// Room for up to a block of rows, which the next read() overwrites.
  std::span<u64> room_for(Interval rows) {
    return std::span(rows_).first(rows.size() * shape.words());
  }
  /// Takes the live ones among the rows in that room.
  void write(Interval rows);

  [[nodiscard]] u32 rows_done() const { return rows_done_; }
  [[nodiscard]] Filler& filler() const { return *filler_; }

  TableWork& work;
  const Interval columns;
  const RowShape shape;
  const BandTable table;
  const BandView view;  ///< On the host, for its sizes.

 private:
  [[nodiscard]] u32 choose_step_blocks(Backend backend) const;
  [[nodiscard]] std::span<const ScheduledBatch> batches_from(u32 block) const;
  [[nodiscard]] std::vector<u32> numbers_of(Interval rows, bool live_only) const;

  u32 rows_done_;
  u32 step_blocks_;
  HostArray<u64> rows_;
  std::unique_ptr<Filler> filler_;
};

// The halos between bands have one tile for each block of rows and each later band that imports
// from this one. It holds the imported orbits in order, as BandView::in_halo() lays them out.

/// Fills a band's inbox for some blocks.
void collect_halo(OpenBand& band, Interval blocks);

/// The tiles in its outbox, once those blocks are filled. Band i is filled by rank i % ranks.
std::vector<Posted> halo_to_post(OpenBand& band, Interval blocks);

// While a device fills a table, the CPU works out some of its rows again, so that a race or a bad
// card does not go unseen.

/// Takes a random row of the last batch of the fill just made, which was of these blocks. Throws
/// DeviceFailed unless the row, and the halo that it sends, follow from its options.
void spot_check(const OpenBand& band, Interval blocks);

// Whole rows of a band as tiles: the live ones for a checkpoint, or all for a store. A tile is some
// rows of one block, laid out as RowShape says, and a row is never in two tiles of one band.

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
