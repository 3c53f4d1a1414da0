// The tile store of a run with a workdir, several ranks, or both. A tile is in the memory of the
// rank that will read it, or in a pack. A save puts all tiles in packs, and tells every rank where
// they are, so a run can go on with any number of ranks.
#include "methods/blocks/tile_store.hpp"
#include "runtime/parallel.hpp"
#include "saving/storage.hpp"

namespace cycles::detail {
namespace {

class SavedTiles final : public TileStore {
 public:
  SavedTiles(Retention how, RunFolder& folder, Communicator* ranks, Context& shared)
      : TileStore(how, shared, &folder.catalog), folder_(folder), ranks_(ranks) {
    if (ranks != nullptr) folder.packs.take_turns(ranks->rank(), ranks->size());
  }

  [[nodiscard]] bool can_save() const override { return !folder_.path().empty(); }
  [[nodiscard]] unsigned own_rank() const override {
    return ranks_ != nullptr ? ranks_->rank() : 0;
  }
  [[nodiscard]] unsigned ranks() const override { return ranks_ != nullptr ? ranks_->size() : 1; }
  std::vector<u64> gather(u64 own) override {
    return ranks_ != nullptr ? ranks_->gather_numbers(own) : std::vector{own};
  }

  void broadcast(unsigned from, std::span<std::byte> bytes) override {
    std::vector<std::span<const std::byte>> out(ranks());
    std::vector<std::span<std::byte>> in(ranks());
    if (own_rank() == from) {
      std::ranges::fill(out, bytes);
      out[from] = {};
    } else {
      in[from] = bytes;
    }
    ranks_->exchange(out, in);
  }

  void write(const Tile& tile, std::span<const std::byte> bytes) override {
    if (!can_save()) return TileStore::write(tile, bytes);
    const Extent extent = folder_.packs.write(tile_group(tile), bytes,
                                              tile.is_halo() ? Kept::briefly : Kept::long_term);
    const std::scoped_lock lock(mutex_);
    catalog.tiles[tile] = extent;
  }

  void deliver(std::span<const Posted> posted, Interval in_hand) override {
    std::vector<Tile> for_later = exchange(posted);
    std::erase_if(for_later, [&](const Tile& tile) { return tile.to == in_hand || !can_save(); });
    TileStore::deliver(posted, in_hand);
    move_to_disk(for_later);
  }

  void read(const Tile& tile, std::span<std::byte> bytes) const override {
    held_.contains(tile) ? TileStore::read(tile, bytes)
                         : folder_.packs.read(catalog.tiles.at(tile), bytes);
  }

  void save() override {
    std::vector<Tile> in_memory;
    for (const auto& [tile, bytes] : held_) in_memory.push_back(tile);
    move_to_disk(in_memory);
    finish();
    folder_.save();
    gather(0);  // Rank 0 deletes the packs that the state does not name, so none may begin one yet.
  }

  bool tidy() override {
    const bool worth_a_save = folder_.tidy();
    context.disk_bytes = folder_.packs.bytes_held();
    return worth_a_save;
  }

  /// Brings every rank's catalog up to date.
  void finish() override {
    TileStore::finish();
    if (ranks_ == nullptr || !can_save()) return;
    struct Listed {
      Tile tile;
      Extent extent;
    };
    folder_.packs.seal();
    std::vector<Listed> written;
    for (const auto& [tile, extent] : catalog.tiles) {
      if (folder_.packs.is_own(extent.pack)) written.push_back({tile, extent});
    }
    const Parcels<Listed> listed = ranks_->gather<Listed>(written, context.memory);
    for (const auto& [tile, extent] : listed.items) catalog.tiles[tile] = extent;
  }

 private:
  /// Sends the tiles that are for other ranks. Returns those that came, which are then held.
  std::vector<Tile> exchange(std::span<const Posted> posted) {
    if (ranks_ == nullptr) return {};
    struct Label {
      Tile tile;
      u64 bytes;
    };
    std::vector<std::vector<Label>> labels(ranks());
    std::vector<std::vector<std::span<const std::byte>>> contents(ranks());
    u64 rounds = 0;
    for (const auto& [tile, to, bytes] : posted) {
      if (to == own_rank()) continue;
      labels[to].push_back({tile, bytes.size()});
      contents[to].push_back(bytes);
      rounds = std::max(rounds, labels[to].size());
    }
    Parcels<Label> coming = ranks_->send<Label>({labels.begin(), labels.end()}, context.memory);
    rounds = std::ranges::max(gather(rounds));

    // One tile to each rank a round, so that none is copied to lie beside the others.
    std::vector<Tile> came;
    for (u64 round = 0; round < rounds; ++round) {
      std::vector<std::span<const std::byte>> out(ranks());
      std::vector<std::span<std::byte>> in(ranks());
      for (unsigned other = 0; other < ranks(); ++other) {
        if (round < contents[other].size()) out[other] = contents[other][round];
        if (round >= coming.of(other).size()) continue;
        const Label label = coming.of(other)[round];
        in[other] = hold(came.emplace_back(label.tile), label.bytes);
      }
      ranks_->exchange(out, in);
    }
    return came;
  }

  void move_to_disk(std::span<const Tile> tiles) {
    parallel_tasks(tiles.size(), [&](u64 i) { write(tiles[i], held(tiles[i])); });
    for (const Tile& tile : tiles) release(tile);
  }

  RunFolder& folder_;
  Communicator* ranks_;
};

}  // namespace

std::unique_ptr<TileStore> FolderStorage::tile_store(Retention retention, Context& context) {
  return std::make_unique<SavedTiles>(retention, folder_, ranks_, context);
}

}  // namespace cycles::detail
