#include "methods/blocks/table_pass.hpp"

namespace cycles::detail {
namespace {

std::vector<u32> rows_of(std::span<const TableEntry> entries) {
  std::vector<u32> rows;
  for (const TableEntry& entry : entries) rows.push_back(entry.link.row());
  return rows;
}

}  // namespace

TablePass::TablePass(const Table& table, std::vector<TableEntry> wanted, TileStore& store)
    : work_{table, store,
            RowOrder(table, rows_of(wanted), static_cast<u32>(store.retention.piece_states),
                     store.context.memory),
            Imports(table)},
      store_(store),
      bands_(store.catalog.bands),
      wanted_(std::move(wanted)),
      rows_(table.rows.size()),
      saved_bands_(bands_.empty() ? std::vector{Band{{0, table.orbits()}}} : bands_) {
  store.sums.resize(table.rows.levels() + wanted_.size());
  store.catalog.sums.resize(store.sums.size());
}

void TablePass::fit_to(Backend backend) {
  backend_ = backend;
  batch_blocks_ = backend == Backend::cpu ? 1 : kMostBatchBlocks;
  // Halos in the host's memory would take about as much of it as narrower rows save.
  const bool narrower_helps = store_.can_save() || backend != Backend::cpu;
  const u32 ranks = store_.ranks();
  const u64 lines = divide_up(work_.table.orbits(), kLineBits);
  constexpr u32 kTriesForADoubling = 8;
  count_ = static_cast<u32>(round_up(std::max(1U, store_.context.options.bands), ranks));
  for (;; count_ += ranks * std::max(1U, count_ / kTriesForADoubling / ranks)) {
    try {
      try_cut(count_);
      break;
    } catch (const LimitError&) {
      if (!narrower_helps || count_ >= lines) throw;
    }
  }
  // More bands would only make more halos.
  if (ranks == 1 && !store_.can_save()) store_.context.memory.require(most_halo_bytes());
}

u64 TablePass::most_halo_bytes() {
  u64 most = 0;
  for (u64 done = 1; done < bands_.size(); ++done) {
    u64 orbits = 0;
    for (const Band& later : std::span(bands_).subspan(done))
      orbits += work_.imports.of(later.columns, {0, bands_[done].columns.first}).size();
    most = std::max(most, orbits);
  }
  // A step's new halo comes while the halo that it read is still held.
  return most == 0
             ? 0
             : open_->view.in_halo(most) * sizeof(u64) * (work_.order.blocks() + step_blocks_);
}

void TablePass::try_cut(u32 count) {
  open_.reset();
  work_.imports.forget();
  bands_ = split_bands(saved_bands_, count, rows_);
  step_blocks_ = work_.order.blocks();
  const auto try_band = [&](u64 band) {
    open_.emplace(work_, std::span(bands_).subspan(band), backend_);
    store_.context.memory.require(open_->waiting_bytes(batch_blocks_));
    step_blocks_ = std::min(step_blocks_, open_->step_blocks());
  };
  const u32 first = band_of(store_.own_rank());
  for (u64 band = bands_.size(); band-- > 0;) {
    if (bands_[band].rows_done >= rows_) break;
    if (band != first) try_band(band);
  }
  open_.reset();
  if (first < bands_.size()) try_band(first);
}

void TablePass::run() {
  Steps steps(store_, [&] { prepare_save(); });
  steps.run([&] {
    begin();
    while (!is_done()) {
      const bool ends_band = step();
      if (!is_done()) steps.end_step(ends_band);
    }
    store_.finish();
  });
}

void TablePass::begin() {
  const auto most = static_cast<u32>(std::ranges::max(store_.gather(count_)));
  batch_blocks_ = static_cast<u32>(std::ranges::max(store_.gather(batch_blocks_)));
  if (most > count_) try_cut(count_ = most);
  if (store_.ranks() > 1) step_blocks_ = static_cast<u32>(store_.least(step_blocks_));
  store_.context.begin_phase(Phase::backward, work_.table.rows.levels(), rows_);
  report_progress();
}

u32 TablePass::band_of(unsigned rank) const {
  u64 band = rank;
  while (band < bands_.size() && bands_[band].rows_done == rows_) band += store_.ranks();
  return static_cast<u32>(std::min<u64>(band, bands_.size()));
}

Interval TablePass::next_blocks(u32 band) const {
  const Axis& axis = work_.table.rows;
  const u32 done = bands_[band].rows_done;
  u32 limit = band == 0 ? rows_ : bands_[band - 1].rows_done;
  // Rows that are all copied out must be so before the next level takes their slots.
  if (store_.retention.digests || store_.retention.all_values)
    limit = std::min(limit, axis.level_starts[axis.level_of(done) + 1]);
  return open_->next_blocks(store_.ranks() == 1 ? open_->step_blocks() : step_blocks_, limit);
}

bool TablePass::step() {
  const u32 own = band_of(store_.own_rank());
  Interval blocks;
  std::vector<Posted> posted;
  if (own < bands_.size()) {
    if (!open_) open_.emplace(work_, std::span(bands_).subspan(own), backend_);
    if (!std::exchange(is_restored_, true)) {
      open_->filler().warm_up();
      restore_rows(*open_);
      rows_saved_ = open_->rows_done();
    }
    blocks = next_blocks(own);
  }
  if (is_held_up(own, blocks)) blocks.end = blocks.first;
  if (blocks.size() > 0) {
    fill(blocks);
    posted = halo_to_post(*open_, blocks);
  }

  std::vector<u32> at;
  for (unsigned rank = 0; rank < store_.ranks(); ++rank) at.push_back(band_of(rank));
  const std::vector<u64> done = store_.gather(open_ ? open_->rows_done() : 0);
  bool ends_band = false;
  for (unsigned rank = 0; rank < store_.ranks(); ++rank) {
    if (at[rank] == bands_.size()) continue;
    bands_[at[rank]].rows_done = static_cast<u32>(done[rank]);
    ends_band = ends_band || done[rank] == rows_;
  }
  drop_dead_tiles(ends_band ? Interval{0, rows_} : work_.order.rows_of(blocks));
  store_.deliver(posted, open_ ? open_->columns : Interval{});
  if (open_ && open_->rows_done() == rows_) {
    read_wanted();
    open_.reset();
    is_restored_ = false;
  }
  report_progress();
  return ends_band;
}

bool TablePass::is_held_up(u32 band, Interval blocks) const {
  const u32 next = band + 1;
  if (next >= bands_.size() || band_of(next % store_.ranks()) != next) return false;
  // The next band's rank must always be left a whole batch.
  return blocks.first - work_.order.block_of(bands_[next].rows_done) >
         std::max(2 * step_blocks_, batch_blocks_);
}

void TablePass::fill(Interval blocks) {
  collect_halo(*open_, blocks);
  open_->fill(blocks);
  const Axis& axis = work_.table.rows;
  const Interval filled = work_.order.rows_of(blocks);
  if (open_->columns.first == 0)
    store_.context.moves += axis.options.starts[filled.end] - axis.options.starts[filled.first];
  constexpr u64 kChecksInABand = 16;
  rows_unchecked_ += filled.size();
  if (backend_ != Backend::cpu && rows_unchecked_ * kChecksInABand >= rows_) {
    spot_check(*open_, blocks);
    rows_unchecked_ = 0;
  }

  const Retention& retention = store_.retention;
  if (!retention.digests && !retention.all_values) return;
  for (u32 block = blocks.first; block < blocks.end; ++block) {
    const Interval rows = work_.order.rows_of({block, block + 1});
    const std::span<const u64> words = open_->read(rows, false);
    if (retention.digests)
      store_.sums[axis.level_of(rows.first)] +=
          digest_rows(work_.table, rows, open_->columns, words);
    if (!retention.all_values) continue;
    write_row_tiles(*open_, rows, words, false);
    rows_saved_ = rows.end;
  }
}

void TablePass::read_wanted() {
  const Table& table = work_.table;
  std::optional<u32> in_hand;
  const u64* words = nullptr;
  for (u64 i = 0; i < wanted_.size(); ++i) {
    const auto [link, column] = wanted_[i];
    if (!open_->columns.holds(column / table.segments)) continue;
    if (std::exchange(in_hand, link.row()) != link.row())
      words = open_->read({link.row(), link.row() + 1}, true).data();
    store_.sums[table.rows.levels() + i] +=
        1 + value_in(table, open_->columns, words, link.element(), column).value;
  }
}

void TablePass::prepare_save() {
  drop_dead_tiles({0, rows_});
  if (!is_restored_) return;
  const RowOrder& order = work_.order;
  for (u32 block = order.block_of(rows_saved_); rows_saved_ < open_->rows_done(); ++block) {
    const Interval rows = order.rows_of({block, block + 1});
    if (order.count_live(rows, open_->rows_done()) > 0)
      write_row_tiles(*open_, rows, open_->read(rows, true), true);
    rows_saved_ = rows.end;
  }
}

void TablePass::drop_dead_tiles(Interval rows) {
  for (const Tile& tile : store_.tiles_in(rows)) {
    // Of the bands that a tile is for, the last has done the least.
    const u32 done = std::ranges::lower_bound(bands_, tile.to.end, {}, [](const Band& band) {
                       return band.columns.end;
                     })->rows_done;
    if (tile.is_halo() ? tile.rows.end <= done
                       : !store_.retention.all_values &&
                             (done == rows_ || work_.order.count_live(tile.rows, done) == 0)) {
      store_.drop(tile);
    }
  }
}

void TablePass::report_progress() {
  const Axis& axis = work_.table.rows;
  u64 entries = 0;
  u32 leading = 0;
  for (const auto& [columns, rows_done] : bands_) {
    entries += u64{columns.size()} * rows_done;
    leading = std::max(leading, rows_done % rows_);
  }
  store_.context.begin_level(is_done() ? 0 : axis.levels() - 1 - axis.level_of(leading));
  const u64 rows = entries / work_.table.orbits();
  store_.context.advance(rows - std::exchange(rows_reported_, rows));
}

}  // namespace cycles::detail
