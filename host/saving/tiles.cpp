#include "saving/tiles.hpp"

#include <cstring>

#include "runtime/parallel.hpp"

namespace cycles::detail {
namespace {

/// GCC 12 makes std::ranges::copy go byte by byte.
void copy_bytes(std::span<const std::byte> from, std::span<std::byte> to) {
  std::memcpy(to.data(), from.data(), from.size());
}

template <class Value>
void add_tiles_in(Interval rows, const std::map<Tile, Value>& all, std::vector<Tile>& found) {
  auto entry = all.lower_bound({{rows.first, 0}, {}, {}});
  for (; entry != all.end() && entry->first.rows.first < rows.end; ++entry)
    found.push_back(entry->first);
}

}  // namespace

Tiles::Tiles(Keeping how, RunFolder& folder, Communicator* ranks, Context& shared)
    : TileStore(how, folder.catalog, shared), folder_(folder), ranks_(ranks) {
  if (ranks != nullptr) folder.packs.take_turns(ranks->rank(), ranks->size());
}

std::vector<u64> Tiles::gather(u64 own) {
  return ranks_ != nullptr ? ranks_->gather_numbers(own) : std::vector{own};
}

void Tiles::broadcast(unsigned from, std::span<std::byte> bytes) {
  if (ranks_ == nullptr) return;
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

void Tiles::write(const Tile& tile, std::span<const std::byte> bytes) {
  const Extent extent = folder_.packs.write(tile_group(tile), bytes,
                                            tile.is_mail() ? Kept::briefly : Kept::long_term);
  const std::scoped_lock lock(mutex_);
  catalog.tiles[tile] = extent;
}

void Tiles::deliver(std::span<const Posted> posted, Interval in_hand) {
  std::vector<Tile> for_later = exchange(posted);
  std::erase_if(for_later, [&](const Tile& tile) { return tile.to == in_hand || !can_save(); });
  std::vector<std::span<std::byte>> rooms(posted.size());
  for (u64 i = 0; i < posted.size() && !can_save(); ++i) {
    if (posted[i].rank == own_rank()) rooms[i] = hold(posted[i].tile, posted[i].bytes.size());
  }
  spare_.clear();
  parallel_tasks(posted.size(), [&](u64 i) {
    if (posted[i].rank != own_rank()) return;
    if (can_save()) return write(posted[i].tile, posted[i].bytes);
    copy_bytes(posted[i].bytes, rooms[i]);
  });
  move_to_disk(for_later);
}

std::vector<Tile> Tiles::exchange(std::span<const Posted> posted) {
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

std::span<std::byte> Tiles::hold(const Tile& tile, u64 bytes) {
  auto spare = spare_.extract(bytes);
  if (!spare && bytes > context.memory.free()) spare_.clear();
  return held_[tile] =
             spare ? std::move(spare.mapped()) : HostArray<std::byte>(context.memory, bytes);
}

void Tiles::release(const Tile& tile) {
  auto held = held_.extract(tile);
  if (!held) return;
  const u64 bytes = held.mapped().size();
  spare_.emplace(bytes, std::move(held.mapped()));
}

void Tiles::move_to_disk(std::span<const Tile> tiles) {
  parallel_tasks(tiles.size(), [&](u64 i) { write(tiles[i], held_.at(tiles[i])); });
  for (const Tile& tile : tiles) release(tile);
}

std::vector<Tile> Tiles::tiles_in(Interval rows) const {
  std::vector<Tile> found;
  add_tiles_in(rows, held_, found);
  add_tiles_in(rows, catalog.tiles, found);
  return found;
}

void Tiles::read(const Tile& tile, std::span<std::byte> bytes) const {
  const auto held = held_.find(tile);
  if (held == held_.end()) return folder_.packs.read(catalog.tiles.at(tile), bytes);
  if (held->second.size() != bytes.size()) throw std::logic_error("a tile does not fit its band");
  copy_bytes(held->second, bytes);
}

void Tiles::drop(const Tile& tile) {
  release(tile);
  catalog.tiles.erase(tile);
}

void Tiles::publish() {
  const std::vector<u64> own = std::exchange(sums, std::vector<u64>(sums.size()));
  const HostArray<u64> all = ranks_ != nullptr ? ranks_->gather<u64>(own, context.memory).items
                                               : HostArray<u64>(context.memory, own);
  for (u64 i = 0; i < all.size(); ++i) catalog.sums[i % own.size()] += all[i];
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

void Tiles::save() {
  std::vector<Tile> in_memory;
  add_tiles_in({0, ~u32{0}}, held_, in_memory);
  move_to_disk(in_memory);
  publish();
  folder_.save();
  gather(0);  // Rank 0 deletes the packs that the state does not name, so none may begin one yet.
}

bool Tiles::tidy() {
  const bool worth_a_save = folder_.tidy();
  context.disk_bytes = folder_.packs.bytes_held();
  return worth_a_save;
}

void Tiles::finish() { publish(); }

}  // namespace cycles::detail
