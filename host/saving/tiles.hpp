// The tile store, for one process or for several ranks, with a workdir or without. A tile is in the
// memory of the rank that will read it, or in a pack. A save puts all in packs, and tells every
// rank where, so a run can go on with any number of ranks.
#pragma once

#include <map>
#include <mutex>

#include "methods/blocks/tile_store.hpp"
#include "saving/disk/run_folder.hpp"
#include "saving/ranks/communicator.hpp"

namespace cycles::detail {

class Tiles final : public TileStore {
 public:
  /// With a folder that has no path, nothing goes to disk. `ranks` is null for one process.
  Tiles(Keeping how, RunFolder& folder, Communicator* ranks, Context& shared);

  [[nodiscard]] bool can_save() const override { return !folder_.path().empty(); }
  void save() override;
  bool tidy() override;
  void finish() override;

  [[nodiscard]] unsigned own_rank() const override {
    return ranks_ != nullptr ? ranks_->rank() : 0;
  }
  [[nodiscard]] unsigned ranks() const override { return ranks_ != nullptr ? ranks_->size() : 1; }
  std::vector<u64> gather(u64 own) override;
  void broadcast(unsigned from, std::span<std::byte> bytes) override;
  u64 least(u64 own) override { return std::ranges::min(gather(own)); }

  void write(const Tile& tile, std::span<const std::byte> bytes) override;
  void deliver(std::span<const Posted> posted, Interval in_hand) override;
  [[nodiscard]] std::vector<Tile> tiles_in(Interval rows) const override;
  void read(const Tile& tile, std::span<std::byte> bytes) const override;
  void drop(const Tile& tile) override;

 private:
  /// Makes room in memory for a tile.
  std::span<std::byte> hold(const Tile& tile, u64 bytes);
  void release(const Tile& tile);
  void move_to_disk(std::span<const Tile> tiles);
  /// Sends the tiles that are for other ranks. Returns those that came, which are then held.
  std::vector<Tile> exchange(std::span<const Posted> posted);
  /// Brings every rank's catalog up to date.
  void publish();

  RunFolder& folder_;
  Communicator* ranks_;
  std::map<Tile, HostArray<std::byte>> held_;
  /// By size. The next step's tiles are as large, and fresh pages are slower than a copy.
  std::multimap<u64, HostArray<std::byte>> spare_;
  std::mutex mutex_;
};

}  // namespace cycles::detail
