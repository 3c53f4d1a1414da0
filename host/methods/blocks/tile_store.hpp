// A tile store is where the tiles of a table live (tile.hpp), and how they pass between ranks. As a
// level store does, it sees only bytes.
#pragma once

#include <functional>

#include "methods/run_store.hpp"

namespace cycles::detail {

/// A tile on its way to the rank that will read it.
struct Posted {
  Tile tile;
  unsigned rank;
  std::span<const std::byte> bytes;
};

class TileStore : public RunStore {
 public:
  using RunStore::RunStore;

  [[nodiscard]] virtual unsigned own_rank() const = 0;
  /// The number that each rank gives.
  virtual std::vector<u64> gather(u64 own) = 0;
  /// Overwrites the bytes with those of one rank.
  virtual void broadcast(unsigned from, std::span<std::byte> bytes) = 0;

  /// Puts a tile on disk. Any thread may call it.
  virtual void write(const Tile& tile, std::span<const std::byte> bytes) = 0;
  /// All ranks call it together. Tiles for the band that this rank has `in_hand` stay in memory,
  /// and the others go to disk if there is one.
  virtual void deliver(std::span<const Posted> posted, Interval in_hand) = 0;

  /// The tiles that this rank can read, whose first row is among these.
  [[nodiscard]] virtual std::vector<Tile> tiles_in(Interval rows) const = 0;
  /// Any thread may call it, while none writes.
  virtual void read(const Tile& tile, std::span<std::byte> bytes) const = 0;
  virtual void drop(const Tile& tile) = 0;

  /// This rank's additions to Catalog::sums. save() and finish() take them in.
  std::vector<u64> sums;
};

/// The work of a method that fills a table.
class TilePass {
 public:
  virtual ~TilePass() = default;

  /// Comes before the first step, on all ranks together.
  virtual void begin() = 0;
  [[nodiscard]] virtual bool is_done() const = 0;
  /// Works for about a second at most. Returns whether a band was finished.
  virtual bool step() = 0;
  /// Gives the store all that a later start would need.
  virtual void prepare_save() = 0;
};

}  // namespace cycles::detail
