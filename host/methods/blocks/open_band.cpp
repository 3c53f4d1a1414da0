#include "methods/blocks/open_band.hpp"

#include "runtime/parallel.hpp"

namespace cycles::detail {
namespace {

/// Threads wait for each other at the end of a fill, so each gets this much, half a second's work.
constexpr u64 kStepBytes = u64{1} << 29;
/// A card fills as much in a step as this many threads would.
constexpr u64 kThreadsInACard = 16;
/// Rows of a device are checked between steps, so a table of many blocks takes this many or more.
constexpr u64 kLeastDeviceSteps = 8;
/// Memory for halos is lost to rows, so it gets a small share.
constexpr u64 kHaloInMemory = 16;
/// A rank starts a step after the one before it, so steps must be short beside the table.
constexpr u64 kStepsForARank = 16;
/// The steps' worth of halo that may wait at a rank, beside one for each rank before it.
constexpr u64 kWaitingSteps = 3;

u64 waiting_steps(const TileStore& store) {
  return store.ranks() == 1 ? 0 : store.ranks() + kWaitingSteps;
}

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

OpenBand::OpenBand(TableWork& shared, std::span<const Band> bands, Backend backend)
    : work(shared),
      columns(bands[0].columns),
      shape(shape_of(work.table, columns)),
      table(work.table, columns, bands.subspan(1), work.imports, work.store.context.memory),
      view(table.view(OnHost{})),
      rows_done_(bands[0].rows_done),
      step_blocks_(choose_step_blocks(backend)) {
  const TileStore& store = work.store;
  const bool copies_blocks =
      store.can_save() || store.retention.digests || store.retention.all_values;
  const u64 block_rows = std::min<u64>(store.retention.piece_states, work.table.rows.size());
  rows_ = {store.context.memory, (copies_blocks ? block_rows : 1) * shape.words()};
  const Filling filling{table, work.order, rows_done_, step_blocks_};
  filler_ = CYCLES_ON(backend, make_filler(filling, store.context));
}

u64 OpenBand::waiting_bytes(u32 batch_blocks) const {
  const u64 steps = waiting_steps(work.store);
  const u64 blocks = steps == 0 ? 0 : steps * step_blocks_ + batch_blocks;
  return std::min<u64>(blocks, work.order.blocks()) * view.inbox_words() * sizeof(u64);
}

u32 OpenBand::choose_step_blocks(Backend backend) const {
  const TileStore& store = work.store;
  const u64 block_rows = store.retention.piece_states;
  const bool on_device = backend != Backend::cpu;
  const u64 threads = on_device ? kThreadsInACard : thread_count();
  u64 blocks = store.context.batch(threads * kStepBytes / shape.bytes()) / block_rows;
  if (on_device)
    blocks = std::min(blocks, std::max(threads, work.order.blocks() / kLeastDeviceSteps));
  // However small the table, a time limit finds a place to stop.
  if (store.can_save()) blocks = std::min<u64>(blocks, work.order.blocks() / 2);
  if (store.ranks() > 1)
    blocks = std::min(blocks, work.order.blocks() / kStepsForARank / store.ranks());
  const u64 halo = (1 + waiting_steps(store)) * view.inbox_words() + view.outbox_words();
  const u64 room = std::min(store.context.memory.limit() / kHaloInMemory, kStepBytes);
  blocks = std::min<u64>({blocks, room / sizeof(u64) / (halo + 1), work.order.blocks()});
  return static_cast<u32>(blocks < threads ? std::max<u64>(1, blocks) : blocks / threads * threads);
}

std::span<const ScheduledBatch> OpenBand::batches_from(u32 block) const {
  const std::span<const ScheduledBatch> all = filler_->schedule().batches;
  return {std::ranges::partition_point(
              all, [&](const ScheduledBatch& batch) { return batch.blocks.first < block; }),
          all.end()};
}

Interval OpenBand::next_blocks(u32 most, u32 row_limit) const {
  const u32 first = work.order.block_of(rows_done_);
  Interval blocks{first, first};
  for (const ScheduledBatch& batch : batches_from(first)) {
    const bool too_many =
        blocks.size() > 0 && batch.blocks.end - first > std::min(most, step_blocks_);
    if (too_many || work.order.rows_of(batch.blocks).end > row_limit) break;
    blocks.end = batch.blocks.end;
  }
  return blocks;
}

std::span<const ScheduledBatch> OpenBand::batches_in(Interval blocks) const {
  return {batches_from(blocks.first).begin(), batches_from(blocks.end).begin()};
}

void OpenBand::fill(Interval blocks) {
  filler_->fill(batches_in(blocks));
  rows_done_ = work.order.rows_of(blocks).end;
}

std::vector<u32> OpenBand::numbers_of(Interval rows, bool live_only) const {
  std::vector<u32> numbers;
  for (u32 row = rows.first; row < rows.end; ++row)
    numbers.push_back(!live_only || work.order.is_live(row, rows_done_) ? row : kDeadRow);
  return numbers;
}

std::span<u64> OpenBand::read(Interval rows, bool live_only) {
  assert(rows.end <= rows_done_ && rows.size() * shape.words() <= rows_.size());
  filler_->read(numbers_of(rows, live_only), room_for(rows));
  return room_for(rows);
}

void OpenBand::write(Interval rows) { filler_->write(numbers_of(rows, true), room_for(rows)); }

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
