// The backward pass over a workdir: batches of pieces, from the largest key down.
#include <fmt/format.h>

#include <numeric>

#include "cycles/errors.hpp"
#include "solver/digest.hpp"
#include "store/piece_cache.hpp"

namespace cycles::detail {
namespace {

/// How the memory is shared between the cache and a pass's own needs.
struct Budgets {
  u64 buffers;
  u64 pass_bytes;
};

template <class Key>
Budgets share_memory(const Job<Key>& job, const StreamPass<Key>& pass) {
  constexpr u64 kFewestBuffers = 3;
  const u64 buffer = PieceCache<Key>::buffer_bytes(job);
  // Each thread also holds a compressed frame and its scratch.
  const u64 free = job.free_memory();
  const u64 room =
      (free - std::min(free / 2, thread_count() * (buffer + (u64{1} << 20)))) / 16 * 15;
  const auto for_piece =
      static_cast<double>(pass.bytes_per_state(job.levels / 3) * job.folder.plan().piece_states);
  const auto pass_bytes = static_cast<u64>(0.75 * static_cast<double>(room) * for_piece /
                                           (for_piece + static_cast<double>(buffer)));
  job.context.memory.require(kFewestBuffers * buffer);
  return {std::max(kFewestBuffers, (room - pass_bytes) / buffer), pass_bytes};
}

template <class Key>
class StoredBackward {
 public:
  StoredBackward(const Job<Key>& job, StreamPass<Key>& pass)
      : job_(job),
        pass_(pass),
        shares_(share_memory(job, pass)),
        cache_(job, shares_.buffers),
        index_(cache_.index()),
        keeps_all_(job.folder.plan().keep || !job.next_level_only) {}

  void run() {
    u64 left = 0;
    for (PieceId id = 0; id < index_.size(); ++id)
      left += cache_.piece(id).was_valued ? 0 : cache_.piece(id).states;
    job_.context.begin_phase(Phase::backward, job_.levels, left);
    // The answer is read from the first two levels.
    job_.pace.run(
        [&] {
          for (unsigned level = keeps_all_ ? job_.levels : std::min(2U, job_.levels);
               level-- > 0;) {
            value(level, index_.level_starts[level + 1]);
          }
        },
        [&] { cache_.flush(); });
    cache_.flush();
  }

  void check() {
    job_.context.begin_phase(Phase::backward, job_.levels, index_.states_before.back());
    std::vector<std::byte> stored;
    for (unsigned level = job_.levels; level-- > 0;) {
      job_.context.begin_level(level);
      std::vector<PieceId> todo(index_.level_starts[level + 1] - index_.level_starts[level]);
      std::iota(todo.begin(), todo.end(), index_.level_starts[level]);
      while (!todo.empty()) {
        for (const PieceView<Key>& piece : evaluate_last(level, todo)) {
          stored.resize(piece.keys.size() * job_.value_bytes);
          job_.folder.packs.read(cache_.piece(piece.id).values.value(), stored);
          if (!std::equal(stored.begin(), stored.end(), piece.values)) {
            throw std::runtime_error(
                fmt::format("a value on level {} does not follow from its moves", level));
          }
          todo.pop_back();
        }
      }
    }
  }

 private:
  /// The end of the pieces that a piece's children can be in. They start with the next level.
  [[nodiscard]] PieceId needed_end(unsigned level, PieceId id) const {
    if (!job_.next_level_only || level + 1 == job_.levels) return index_.size();
    return index_.end_below(level + 1, resized<Key>(cache_.piece(id).last));
  }

  /// Gives values to the pieces of a level up to `end`.
  void value(unsigned level, PieceId end) {
    std::vector<PieceId> todo;
    for (PieceId id = index_.level_starts[level]; id < end; ++id) {
      if (!cache_.has_values(id)) todo.push_back(id);
    }
    if (todo.empty()) return;
    const bool frees_below = !keeps_all_ && level + 1 < job_.levels;
    if (frees_below) value(level + 1, needed_end(level, todo.back()));
    job_.context.begin_level(level);
    PieceId held_end = frees_below && level > 0 ? index_.level_starts[level + 2] : 0;
    while (!todo.empty()) {
      const std::vector<PieceView<Key>> batch = evaluate_last(level, todo);
      parallel_tasks(batch.size(), [&](u64 i) {
        Piece& piece = cache_.piece(batch[i].id);
        piece.was_valued = true;
        if (job_.folder.plan().digests)
          piece.digest = digest_states(batch[i].keys, batch[i].values, job_.value_bytes);
      });
      cache_.accept_batch(std::span(todo).last(batch.size()));
      todo.resize(todo.size() - batch.size());
      const PieceId needed =
          todo.empty() ? index_.level_starts[level + 1] : needed_end(level, todo.back());
      while (held_end > needed) cache_.drop(--held_end);
      if (todo.empty() || since_tidy_.seconds() > 5) {
        since_tidy_.lap();
        job_.pace.tidy_step();
      } else {
        job_.pace.step();
      }
    }
  }

  /// While the pieces below fit beside it, a batch only has to keep the threads or the device busy.
  /// Otherwise each batch reads them from disk again, so it is as large as can be.
  [[nodiscard]] u64 batch_pieces(unsigned level, PieceId last) const {
    const u64 below = needed_end(level, last) - index_.level_starts[level + 1];
    const u64 capacity = cache_.capacity();
    const u64 for_piece = pass_.bytes_per_state(level) * index_.piece_states;
    // A batch is held beside all that is below it, so it is a small part of its level.
    const u64 share = (index_.level_starts[level + 1] - index_.level_starts[level]) / 8;
    const u64 fewest = divide_up(pass_.busy_states(), index_.piece_states);
    const u64 busy = std::clamp(share, fewest, 8 * fewest);
    const bool fits =
        !pass_.reads_pieces() || below + std::min<u64>(busy, capacity / 8 + 1) <= capacity;
    const u64 most = !fits                  ? capacity * 3 / 4
                     : pass_.reads_pieces() ? std::min(busy, capacity - below)
                                            : std::min(busy, capacity / 2);
    return std::max<u64>(1, std::min({most, shares_.pass_bytes / std::max<u64>(1, for_piece),
                                      job_.context.batch(~u64{0}) / index_.piece_states}));
  }

  /// Evaluates as many of the last pieces as fit.
  std::vector<PieceView<Key>> evaluate_last(unsigned level, std::span<const PieceId> todo) {
    for (u64 count = std::min(todo.size(), batch_pieces(level, todo.back()));; count /= 2) {
      try {
        std::vector<PieceView<Key>> batch =
            cache_.open_batch(todo.last(count), index_.level_starts[level + 1]);
        pass_.evaluate(batch, cache_);
        return batch;
      } catch (const LimitError&) {
        if (count == 1) throw;
      }
    }
  }

  const Job<Key>& job_;
  StreamPass<Key>& pass_;
  Budgets shares_;
  PieceCache<Key> cache_;
  const PieceIndex<Key>& index_;
  bool keeps_all_;
  Stopwatch since_tidy_;
};

}  // namespace

template <class Key>
void stored_backward(const Job<Key>& job, StreamPass<Key>& pass) {
  StoredBackward<Key>(job, pass).run();
}

template <class Key>
void check_values(const Job<Key>& job, StreamPass<Key>& pass) {
  StoredBackward<Key>(job, pass).check();
}

#define CYCLES_INSTANTIATE(Key)                                     \
  template void stored_backward(const Job<Key>&, StreamPass<Key>&); \
  template void check_values(const Job<Key>&, StreamPass<Key>&);
CYCLES_FOR_EACH_KEY(CYCLES_INSTANTIATE)
#undef CYCLES_INSTANTIATE

}  // namespace cycles::detail
