// The backward pass of the blocks method over pieces. Children in earlier slices are ORed into
// their parents' blocks; those in the last slice, which is often the only one, go straight into the
// tile.
#include <numeric>

#include "base/parallel.hpp"
#include "solver/blocks/block_tables.hpp"
#include "solver/chunks.hpp"
#include "solver/cpu/backend.hpp"
#include "solver/cpu/links.hpp"
#include "solver/cpu/requests.hpp"
#include "solver/cpu/tile.hpp"

namespace cycles::detail::cpu {
namespace {

template <class Key>
class Streamed final : public StreamPass<Key> {
 public:
  Streamed(const Half<Key>& outer, const BlockTables& tables, Context& context)
      : outer_(outer),
        half_(outer.view(OnHost{})),
        block_(tables.view(OnHost{})),
        context_(context),
        scratch_(thread_count()) {
    for (Scratch& scratch : scratch_)
      scratch.matrix.make_room(context.memory, tile_scratch_units(block_));
  }

  [[nodiscard]] u64 bytes_per_state(unsigned level) const override {
    return outer_.max_children(level) * Requests<Key>::kBytesEach;
  }

  [[nodiscard]] u64 busy_states() const override { return 4 * kChunkStates * scratch_.size(); }

  void evaluate(std::span<const PieceView<Key>> batch, Finished<Key>& finished) override {
    const unsigned level = batch.front().level;
    const PieceIndex<Key>& index = finished.index();
    std::vector<Task> tasks;
    for (const PieceView<Key>& piece : batch) {
      for (u64 first = 0; first < piece.keys.size(); first += kChunkStates) {
        tasks.push_back(
            {piece.keys.subspan(first, std::min(kChunkStates, piece.keys.size() - first)),
             reinterpret_cast<Unit*>(piece.values) + first * block_.block_units(),
             {},
             false});
      }
    }
    parallel_tasks(tasks.size(), [&](u64 i) { make_requests(level, tasks[i], index); });
    stream_wanted(tasks, finished, [&](const Present<Key>& present, bool last) {
      if (!last)
        return parallel_tasks(tasks.size(), [&](u64 i) { add_children(tasks[i], present); });
      const Chunks chunks = chunks_of(present, index, level + 1);
      parallel_tasks(tasks.size(), [&](u64 i) { finish(tasks[i], present, chunks); });
    });
  }

 private:
  struct Task {
    std::span<const Key> states;
    Unit* blocks;
    Requests<Key> requests;  ///< Tagged as a Link to the parent.
    bool seeded;
  };

  struct Scratch {
    HostArray<Key> children;
    HostArray<Link> links;
    HostArray<Link> by_parent;
    typename Requests<Key>::Sorter sorter;
    std::vector<TileState> states;
    HostArray<Unit> matrix;
  };

  /// The level below as a tile addresses it.
  struct Chunks {
    PieceId first_piece;
    u64 per_piece;
    std::vector<const Unit*> starts;
  };

  [[nodiscard]] Chunks chunks_of(const Present<Key>& present, const PieceIndex<Key>& index,
                                 unsigned level) const {
    Chunks chunks{index.level_starts[level], divide_up(index.piece_states, kChunkStates), {}};
    for (PieceId id = chunks.first_piece;
         level < outer_.levels() && id < index.level_starts[level + 1]; ++id) {
      for (u64 i = 0; i < chunks.per_piece; ++i) {
        chunks.starts.push_back(present[id] != nullptr ? block_of(*present[id], i * kChunkStates)
                                                       : nullptr);
      }
    }
    return chunks;
  }

  [[nodiscard]] const Unit* block_of(const PieceView<Key>& piece, u64 index) const {
    return reinterpret_cast<const Unit*>(piece.values) + index * block_.block_units();
  }

  Scratch& scratch_for(u64 children) {
    Scratch& scratch = scratch_[thread_index()];
    scratch.children.make_room(context_.memory, children + kGroup);
    scratch.links.make_room(context_.memory, children + kGroup);
    scratch.by_parent.make_room(context_.memory, children + kGroup);
    return scratch;
  }

  void make_requests(unsigned level, Task& task, const PieceIndex<Key>& index) {
    Scratch& scratch = scratch_for(task.states.size() * outer_.max_children(level));
    std::array<u32, kChunkStates + 1> starts;
    Link* const links = scratch.links.data();
    const u64 count =
        write_children(half_, task.states, scratch.children.data(), starts.data(), links);
    for (u64 parent = 0; parent < task.states.size(); ++parent) {
      for (u64 i = starts[parent]; i < starts[parent + 1]; ++i)
        links[i] = Link::to(parent, links[i].element());
    }
    task.requests = Requests<Key>(
        {scratch.children.data(), count}, [&](const Key&) { return level + 1; },
        [&](u64 i) { return static_cast<u32>(links[i].bits); }, index, scratch.sorter,
        context_.memory);
    context_.moves += count;
  }

  void seed(Task& task) const {
    if (!std::exchange(task.seeded, true))
      std::fill_n(task.blocks, task.states.size() * block_.block_units(), Unit{});
  }

  void add_children(Task& task, const Present<Key>& present) const {
    const u64 units = block_.segment_units;
    task.requests.answer(present, [&](u32 tag, const PieceView<Key>& piece, u64 index) {
      seed(task);
      const Link parent{tag};
      Unit* to = task.blocks + parent.index() * block_.block_units();
      for (u64 plane = 0; plane < block_.planes; ++plane) {
        const Unit* const child = block_of(piece, index) + plane * block_.plane_units();
        for (u32 segment = 0; segment < block_.segments; ++segment, to += units) {
          const Unit* __restrict const from =
              child + block_.linked_segment(parent, segment) * units;
          for (u64 i = 0; i < units; ++i) to[i] |= from[i];
        }
      }
    });
  }

  void finish(Task& task, const Present<Key>& present, const Chunks& chunks) {
    Scratch& scratch = scratch_for(task.requests.size());
    // The answers come by piece, and the tile wants them by parent.
    std::array<u32, kChunkStates + 2> starts{};
    auto* const parents = reinterpret_cast<u32*>(scratch.children.data());
    u64 count = 0;
    task.requests.answer(present, [&](u32 tag, const PieceView<Key>& piece, u64 index) {
      const Link parent{tag};
      ++starts[parent.index() + 2];
      parents[count] = static_cast<u32>(parent.index());
      scratch.links[count++] =
          Link::to((piece.id - chunks.first_piece) * chunks.per_piece * kChunkStates + index,
                   parent.element());
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    Link* const links = scratch.by_parent.data();
    for (u64 i = 0; i < count; ++i) links[starts[parents[i] + 1]++] = scratch.links[i];

    scratch.states.clear();
    if (block_.misere) seed(task);
    for (u64 i = 0; i < task.states.size(); ++i) {
      const Contact contact = contact_of(half_, task.states[i], block_.misere);
      scratch.states.push_back(
          {{links + starts[i], links + starts[i + 1]}, contact, task.seeded ? block_.planes : 0});
      for (u32 unit = 0; contact.may_stick && unit < block_.plane_units(); ++unit) {
        task.blocks[i * block_.block_units() + unit] |=
            stuck_rows(block_, half_, task.states[i], contact, unit);
      }
    }
    solve_tile(block_, {scratch.states, chunks.starts.data(), task.blocks, scratch.matrix.data()});
    context_.advance(task.states.size());
  }

  const Half<Key>& outer_;
  HalfView<Key> half_;
  BlockView block_;
  Context& context_;
  std::vector<Scratch> scratch_;
};

}  // namespace

template <class Key>
std::unique_ptr<StreamPass<Key>> make_streamed(const Half<Key>& outer, const BlockTables& tables,
                                               Context& context) {
  return std::make_unique<Streamed<Key>>(outer, tables, context);
}

template std::unique_ptr<StreamPass<u64>> make_streamed(const Half<u64>&, const BlockTables&,
                                                        Context&);
template std::unique_ptr<StreamPass<u128>> make_streamed(const Half<u128>&, const BlockTables&,
                                                         Context&);

}  // namespace cycles::detail::cpu
