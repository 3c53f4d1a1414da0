#include "methods/blocks/tile_store.hpp"

#include <cstring>

#include "runtime/parallel.hpp"

namespace cycles::detail {

void TileStore::write(const Tile& tile, std::span<const std::byte> bytes) {
  std::unique_lock lock(mutex_);
  const std::span<std::byte> room = hold(tile, bytes.size());
  lock.unlock();
  std::memcpy(room.data(), bytes.data(), bytes.size());
}

void TileStore::deliver(std::span<const Posted> posted, Interval /*in_hand*/) {
  parallel_tasks(posted.size(), [&](u64 i) {
    if (posted[i].rank == own_rank()) write(posted[i].tile, posted[i].bytes);
  });
  spare_.clear();
}

std::vector<Tile> TileStore::tiles_in(Interval rows) const {
  std::vector<Tile> found;
  const auto add = [&](const auto& all) {
    auto entry = all.lower_bound({{rows.first, 0}, {}, {}});
    for (; entry != all.end() && entry->first.rows.first < rows.end; ++entry)
      found.push_back(entry->first);
  };
  add(held_);
  add(catalog.tiles);
  return found;
}

std::span<const std::byte> TileStore::held(const Tile& tile) const {
  const auto found = held_.find(tile);
  return found == held_.end() ? std::span<const std::byte>() : found->second;
}

void TileStore::read(const Tile& tile, std::span<std::byte> bytes) const {
  const std::span<const std::byte> own = held(tile);
  if (own.size() != bytes.size()) throw std::logic_error("a tile does not fit its band");
  std::memcpy(bytes.data(), own.data(), own.size());
}

void TileStore::drop(const Tile& tile) {
  release(tile);
  catalog.tiles.erase(tile);
}

void TileStore::finish() {
  for (u64 i = 0; i < sums.size(); ++i) {
    for (const u64 part : gather(std::exchange(sums[i], 0))) catalog.sums[i] += part;
  }
}

std::span<std::byte> TileStore::hold(const Tile& tile, u64 bytes) {
  auto spare = spare_.extract(bytes);
  if (!spare && bytes > context.memory.free()) spare_.clear();
  return held_[tile] =
             spare ? std::move(spare.mapped()) : HostArray<std::byte>(context.memory, bytes);
}

void TileStore::release(const Tile& tile) {
  auto freed = held_.extract(tile);
  if (!freed) return;
  const u64 bytes = freed.mapped().size();
  spare_.emplace(bytes, std::move(freed.mapped()));
}

}  // namespace cycles::detail
