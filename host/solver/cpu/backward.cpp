#include <mutex>

#include "base/parallel.hpp"
#include "solver/blocks/block_tables.hpp"
#include "solver/chunks.hpp"
#include "solver/cpu/backend.hpp"
#include "solver/cpu/links.hpp"
#include "solver/cpu/tile.hpp"

namespace cycles::detail::cpu {
namespace {

template <class Key>
class Backward final : public BackwardPass<Key, Unit> {
 public:
  Backward(const Half<Key>& outer, const BlockTables& tables, Context& context)
      : outer_(outer),
        half_(outer.view(OnHost{})),
        block_(tables.view(OnHost{})),
        context_(context),
        pool_(context.memory, block_.block_units()),
        here_(pool_),
        below_(pool_) {
    while (scratch_.size() < thread_count())
      scratch_.push_back({Links<Key>(context.memory), {}, {}});
  }

  const LevelValues<Unit>& evaluate(unsigned level, std::span<const Key> states,
                                    std::span<const Key> below) override {
    std::swap(here_, below_);
    here_.reset(states.size());
    const u64 chunks = here_.chunk_count();
    std::vector<bool> done(chunks);
    u64 open_end = chunks;
    parallel_tasks(chunks, [&](u64 task) {
      const u64 chunk = chunks - 1 - task;
      const u64 first = chunk * kChunkStates;
      const auto tile = states.subspan(first, std::min(kChunkStates, states.size() - first));
      std::unique_lock lock(mutex_);
      Unit* const blocks = here_.chunk(chunk);
      lock.unlock();
      solve_chunk(level, tile, below, blocks);
      context_.advance(tile.size());
      lock.lock();
      done[chunk] = true;
      while (open_end > 0 && done[open_end - 1]) --open_end;
      if (open_end < chunks) {
        below_.release_from(first_chunk_above(below, states[open_end * kChunkStates]));
      }
    });
    return here_;
  }

 private:
  struct Scratch {
    Links<Key> links;
    std::vector<TileState> states;
    HostArray<Unit> matrix;
  };

  void solve_chunk(unsigned level, std::span<const Key> states, std::span<const Key> below,
                   Unit* blocks) {
    Scratch& scratch = scratch_[thread_index()];
    scratch.links.find(half_, states, outer_.max_children(level), below);
    context_.moves += scratch.links.count();
    scratch.matrix.make_room(context_.memory, tile_scratch_units(block_));
    scratch.states.clear();
    for (u64 i = 0; i < states.size(); ++i) {
      const Contact contact = contact_of(half_, states[i], block_.misere);
      scratch.states.push_back({scratch.links.of(i), contact, contact.may_stick ? 1U : 0U});
      if (!contact.may_stick) continue;
      for (u32 unit = 0; unit < block_.plane_units(); ++unit) {
        blocks[i * block_.block_units() + unit] =
            stuck_rows(block_, half_, states[i], contact, unit);
      }
    }
    solve_tile(block_, {scratch.states, below_.chunks(), blocks, scratch.matrix.data()});
  }

  const Half<Key>& outer_;
  HalfView<Key> half_;
  BlockView block_;
  Context& context_;
  ChunkPool<Unit> pool_;
  ChunkedValues<Unit> here_;
  ChunkedValues<Unit> below_;
  std::vector<Scratch> scratch_;
  std::mutex mutex_;
};

}  // namespace

template <class Key>
std::unique_ptr<BackwardPass<Key, Unit>> make_backward(const Half<Key>& outer,
                                                       const BlockTables& tables,
                                                       Context& context) {
  return std::make_unique<Backward<Key>>(outer, tables, context);
}

template std::unique_ptr<BackwardPass<u64, Unit>> make_backward(const Half<u64>&,
                                                                const BlockTables&, Context&);
template std::unique_ptr<BackwardPass<u128, Unit>> make_backward(const Half<u128>&,
                                                                 const BlockTables&, Context&);

}  // namespace cycles::detail::cpu
