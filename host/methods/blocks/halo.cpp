#include "methods/blocks/open_band.hpp"

#include "runtime/parallel.hpp"

namespace cycles::detail {
namespace {

struct Arrival {
  Tile tile;
  std::span<const u32> sent;    ///< Its orbits,
  std::span<const u32> wanted;  ///< which are more than these if its band has since been split.
  std::span<u64> place;
};

void unpack(const Arrival& arrival, const TileStore& store) {
  const auto& [tile, sent, wanted, place] = arrival;
  if (sent.size() == wanted.size()) return store.read(tile, std::as_writable_bytes(place));
  const u64 words = place.size() / wanted.size();
  std::vector<u64> all(sent.size() * words);
  store.read(tile, std::as_writable_bytes(std::span(all)));
  for (u64 from = 0, to = 0; to < wanted.size(); ++from) {
    if (sent[from] == wanted[to]) std::copy_n(&all[from * words], words, &place[to++ * words]);
  }
}

}  // namespace

void collect_halo(OpenBand& band, Interval blocks) {
  const BandView& view = band.view;
  if (view.imports == 0) return;
  TableWork& work = band.work;
  const u32* const first_import = work.imports.of(band.columns).data();
  std::vector<Arrival> arrivals;
  u64 orbits = 0;
  for (const Tile& tile : work.store.tiles_in(work.order.rows_of(blocks))) {
    if (!tile.is_halo() || !tile.to.holds(band.columns)) continue;
    const std::span<const u32> wanted = work.imports.of(band.columns, tile.from);
    if (wanted.empty()) continue;
    const u64 block = work.order.block_of(tile.rows.first) - blocks.first;
    const u64 at =
        block * view.inbox_words() + view.in_halo(static_cast<u64>(wanted.data() - first_import));
    arrivals.push_back({tile, work.imports.of(tile.to, tile.from), wanted,
                        band.filler().inbox().subspan(at, view.in_halo(wanted.size()))});
    orbits += wanted.size();
  }
  if (orbits != u64{view.imports} * blocks.size())
    throw std::logic_error("a band does not have the columns that it imports");
  parallel_tasks(arrivals.size(), [&](u64 i) { unpack(arrivals[i], work.store); });
}

std::vector<Posted> halo_to_post(OpenBand& band, Interval blocks) {
  TableWork& work = band.work;
  const std::vector<Band>& bands = work.store.catalog.bands;
  std::span<const u64> outbox = band.filler().outbox();
  std::vector<Posted> posted;
  for (u32 block = blocks.first; block < blocks.end; ++block) {
    for (unsigned to = 0; to < bands.size(); ++to) {
      const u64 words = band.view.in_halo(work.imports.of(bands[to].columns, band.columns).size());
      if (words == 0) continue;
      posted.push_back({{work.order.rows_of({block, block + 1}), band.columns, bands[to].columns},
                        to % work.store.ranks(),
                        std::as_bytes(outbox.first(words))});
      outbox = outbox.subspan(words);
    }
  }
  return posted;
}

}  // namespace cycles::detail
