// A tile store is where the tiles of a table live (catalog.hpp). It sees only bytes. This class
// holds them in one process's memory, and its subclass in saving/ adds a disk and other ranks.
#pragma once

#include <map>
#include <mutex>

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

  [[nodiscard]] virtual unsigned own_rank() const { return 0; }
  /// Returns the number that each rank gives.
  virtual std::vector<u64> gather(u64 own) { return {own}; }
  u64 least(u64 own) override { return std::ranges::min(gather(own)); }
  /// Overwrites the bytes with those of one rank.
  virtual void broadcast(unsigned /*from*/, std::span<std::byte> /*bytes*/) {}

  /// Keeps a tile, on disk if there is one. Any thread may call it.
  virtual void write(const Tile& tile, std::span<const std::byte> bytes);
  /// All ranks call it together. Tiles for the band that this rank has `in_hand` stay in memory,
  /// and the others go to disk if there is one.
  virtual void deliver(std::span<const Posted> posted, Interval in_hand);
  /// The tiles that this rank can read, whose first row is among these.
  [[nodiscard]] std::vector<Tile> tiles_in(Interval rows) const;
  /// The bytes of a tile that is in memory. They are empty if it is on disk.
  [[nodiscard]] std::span<const std::byte> held(const Tile& tile) const;
  /// Any thread may call it, while none writes.
  virtual void read(const Tile& tile, std::span<std::byte> bytes) const;
  void drop(const Tile& tile);
  void finish() override;

  /// This rank's additions to Catalog::sums. save() and finish() take them in.
  std::vector<u64> sums;

 protected:
  /// Makes room in memory for a tile.
  std::span<std::byte> hold(const Tile& tile, u64 bytes);
  void release(const Tile& tile);

  std::map<Tile, HostArray<std::byte>> held_;
  /// Freed tiles by size. The next step's tiles are as large, and fresh pages are slower than a
  /// copy.
  std::multimap<u64, HostArray<std::byte>> spare_;
  std::mutex mutex_;
};

}  // namespace cycles::detail
