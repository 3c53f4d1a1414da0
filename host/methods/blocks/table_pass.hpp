// Fills a table band by band. One process takes the bands in turn, and their halos wait on disk or,
// from a device, in host memory. Ranks take one each, and each follows the one before it a step
// behind, so that a halo is read as soon as it comes.
#pragma once

#include "methods/blocks/open_band.hpp"

namespace cycles::detail {

struct TableEntry {
  RowLink link;
  u32 column;
};

/// It leaves in Catalog::sums the digest of each level of rows, and then one more than the value of
/// each wanted entry.
class TablePass {
 public:
  TablePass(const Table& table, std::vector<TableEntry> wanted, TileStore& store);

  /// Takes the fewest bands that fit this back end. Throws LimitError if no number does.
  void fit_to(Backend backend);

  /// Fills the table from wherever the store's catalog stands. Throws Stopped, after a save if the
  /// store can make one.
  void run();

 private:
  /// Takes the most bands that any rank needs.
  void begin();
  [[nodiscard]] bool is_done() const { return bands_.back().rows_done == rows_; }
  /// Works for about a second at most. Returns whether a band was finished.
  bool step();
  /// Gives the store all that a later start would need.
  void prepare_save();
  /// Opens each unfinished band of a cut, and leaves open the one that this rank will fill first.
  void try_cut(u32 count);
  /// The most bytes of halos that wait in memory, where one process fills the bands and has no
  /// disk.
  [[nodiscard]] u64 most_halo_bytes();
  /// The band that a rank is at, or bands_.size() if it has none left.
  [[nodiscard]] u32 band_of(unsigned rank) const;
  [[nodiscard]] Interval next_blocks(u32 band) const;
  /// Whether a band is so far ahead of the next that its halo would pile up in memory.
  [[nodiscard]] bool is_held_up(u32 band, Interval blocks) const;
  void fill(Interval blocks);
  void read_wanted();
  void drop_dead_tiles(Interval rows);
  void report_progress();

  TableWork work_;
  TileStore& store_;
  std::vector<Band>& bands_;
  std::vector<TableEntry> wanted_;
  u32 rows_;
  std::vector<Band> saved_bands_;
  Backend backend_ = Backend::cpu;
  u32 count_ = 1;  ///< As split_bands() takes it.
  u32 step_blocks_ = 1;
  u32 batch_blocks_ = 1;  ///< The most that a batch has, on any rank.
  std::optional<OpenBand> open_;
  bool is_restored_ = false;
  u32 rows_saved_ = 0;      ///< Of the open band.
  u64 rows_unchecked_ = 0;  ///< Filled by a device since the last spot check.
  u64 rows_reported_ = 0;   ///< Counted in rows of the whole table.
};

}  // namespace cycles::detail
