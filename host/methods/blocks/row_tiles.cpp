#include "methods/blocks/open_band.hpp"

#include "runtime/parallel.hpp"

namespace cycles::detail {
namespace {

/// A query of a store reads a whole tile.
constexpr u64 kTileBytes = 1 << 18;
constexpr u64 kRecentTiles = 64;

u64 count_live(const OpenBand& band, Interval rows) {
  return band.work.order.count_live(rows, band.rows_done());
}

/// The tile may be of a wider band, which has since been split.
void read_rows(const OpenBand& band, const Tile& tile, std::span<u64> to) {
  const TileStore& store = band.work.store;
  if (tile.from == band.columns) return store.read(tile, std::as_writable_bytes(to));
  const RowShape wide = shape_of(band.work.table, tile.from);
  std::vector<std::byte> all(tile.rows.size() * wide.bytes());
  store.read(tile, all);
  std::ranges::fill(to, 0);
  const u64 skipped = (band.columns.first - tile.from.first) / kBandGrain;
  for (u64 segment = 0; segment < to.size() / band.shape.segment_words; ++segment) {
    std::copy_n(&all[segment * wide.segment_words * sizeof(u64) + skipped],
                divide_up(band.columns.size(), kBandGrain),
                reinterpret_cast<std::byte*>(&to[segment * band.shape.segment_words]));
  }
}

}  // namespace

void write_row_tiles(const OpenBand& band, Interval rows, std::span<const u64> words,
                     bool live_only) {
  const u64 each = band.shape.words();
  parallel_ranges(rows.size(), divide_up(kTileBytes, band.shape.bytes()),
                  [&](u64 first, u64 count) {
                    const Interval some{rows.first + static_cast<u32>(first),
                                        rows.first + static_cast<u32>(first + count)};
                    if (live_only && count_live(band, some) == 0) return;
                    band.work.store.write({some, band.columns, band.columns},
                                          std::as_bytes(words.subspan(first * each, count * each)));
                  });
}

void restore_rows(OpenBand& band) {
  const RowOrder& order = band.work.order;
  for (u32 block = 0; block < order.block_of(band.rows_done()); ++block) {
    const Interval rows = order.rows_of({block, block + 1});
    const u64 live = count_live(band, rows);
    if (live == 0) continue;
    std::vector<Tile> tiles = band.work.store.tiles_in(rows);
    u64 found = 0;
    std::erase_if(tiles, [&](const Tile& tile) {
      return tile.is_halo() || !tile.from.holds(band.columns) || count_live(band, tile.rows) == 0;
    });
    for (const Tile& tile : tiles) found += count_live(band, tile.rows);
    if (found != live) throw std::logic_error("a live row is missing from the checkpoint");
    parallel_tasks(tiles.size(), [&, each = band.shape.words()](u64 i) {
      const Interval some = tiles[i].rows;
      read_rows(band, tiles[i],
                band.room_for(rows).subspan((some.first - rows.first) * each, some.size() * each));
    });
    band.write(rows);
  }
}

u64 digest_rows(const Table& table, Interval rows, Interval band, std::span<const u64> words) {
  constexpr u64 kSegmentsPerTask = 64;
  const u64 segment_words = shape_of(table, band).segment_words;
  const u64 segments_in_a_row = u64{table.planes} * table.segments;
  const u64 bytes = divide_up(band.size(), kBandGrain);
  std::atomic<u64> digest = 0;
  parallel_ranges(rows.size() * segments_in_a_row, kSegmentsPerTask, [&](u64 first, u64 count) {
    u64 sum = 0;
    for (u64 segment = first; segment < first + count; ++segment) {
      const u64 seed = mix_bits(1 + rows.first * segments_in_a_row + segment);
      const auto* const from = reinterpret_cast<const u8*>(&words[segment * segment_words]);
      for (u64 i = 0, place = band.first / kBandGrain; i < bytes; ++i, ++place)
        sum += mix_bits(seed + (place << kBandGrain) + from[i]);
    }
    digest += sum;
  });
  return digest;
}

Bound value_in(const Table& table, Interval band, const u64* row, u32 element, u32 column) {
  const RowShape shape = shape_of(table, band);
  const u32 bit = column / table.segments - band.first;
  const u64* word = row + shape.start_of(element, column % table.segments) + bit / 64;
  for (u32 plane = 0; plane < shape.planes; ++plane, word += shape.plane_words()) {
    if ((*word >> (bit % 64)) % 2 == 1) return {plane, true};
  }
  return {shape.planes, false};
}

HostArray<u64> StoredTable::load(const Tile& tile) const {
  HostArray<u64> words(store_.context.memory,
                       tile.rows.size() * shape_of(table_, tile.from).words());
  store_.read(tile, std::as_writable_bytes(std::span(words)));
  return words;
}

Bound StoredTable::value(RowLink link, u32 column) {
  if (tiles_.empty()) tiles_ = store_.tiles_in({0, table_.rows.size()});
  const u32 row = link.row();
  const auto tile =
      std::find_if(std::reverse_iterator(std::ranges::upper_bound(
                       tiles_, row, {}, [](const Tile& each) { return each.rows.first; })),
                   tiles_.rend(), [&](const Tile& each) {
                     return each.rows.holds(row) && each.from.holds(column / table_.segments);
                   });
  if (tile == tiles_.rend()) throw std::runtime_error("a row is missing from the store");
  const auto* words = reinterpret_cast<const u64*>(store_.held(*tile).data());
  if (words == nullptr) {
    if (!recent_.contains(*tile)) {
      if (recent_.size() == kRecentTiles || store_.context.memory.free() < 4 * kTileBytes)
        recent_.clear();
      recent_.emplace(*tile, load(*tile));
    }
    words = recent_[*tile].data();
  }
  const u64 at = (row - tile->rows.first) * shape_of(table_, tile->from).words();
  return value_in(table_, tile->from, words + at, link.element(), column);
}

std::vector<u64> StoredTable::digests() const {
  std::vector<u64> digests(table_.rows.levels());
  for (const Tile& tile : store_.tiles_in({0, table_.rows.size()}))
    digests[table_.rows.level_of(tile.rows.first)] +=
        digest_rows(table_, tile.rows, tile.from, load(tile));
  return digests;
}

}  // namespace cycles::detail
