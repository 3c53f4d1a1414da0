// The levels of a run, cut into the same pieces as in a workdir and dealt round the ranks. Every
// rank has the whole catalog, and the keys and values of its own pieces. With a workdir those are
// written at each save and read back when first needed, so a run can go on with any number of
// ranks.
#pragma once

#include "ranks/crew.hpp"
#include "store/job.hpp"

namespace cycles::detail {

template <class Key>
class Shares {
 public:
  Shares(const Job<Key>& given, Communicator& ranks);

  [[nodiscard]] unsigned owner(u64 piece) const {
    return static_cast<unsigned>(piece % crew.size());
  }
  [[nodiscard]] bool owns(u64 piece) const { return owner(piece) == crew.rank(); }
  [[nodiscard]] u64 piece_states() const { return job.folder.plan().piece_states; }
  [[nodiscard]] Pieces& pieces(unsigned level) const { return job.catalog().levels[level]; }

  /// Adds a level to the catalog, given this rank's keys. Together.
  void add_level(HostArray<Key> own_keys);
  /// Of this rank's pieces from `first` up to `end`, which lie side by side.
  std::span<const Key> keys(unsigned level, u64 first, u64 end);
  std::span<const Key> keys(unsigned level, u64 piece) { return keys(level, piece, piece + 1); }

  std::byte* new_values(unsigned level, u64 piece);
  const std::byte* values(unsigned level, u64 piece);
  /// Frees a piece's values, after writing them if the run makes a store. Each rank calls it.
  void release(unsigned level, u64 piece);

  /// Writes all that is not yet on disk, and tells every rank where. Together.
  void write_all();
  /// Brings every rank's catalog of a level up to date with the owners'. Together.
  void publish(unsigned level);
  /// A state's value, good until the next call, or null if it is not there. Together.
  const std::byte* find(unsigned level, const Key& key);

  const Job<Key> job;
  Communicator& crew;

 private:
  struct Level {
    HostArray<Key> keys;
    std::vector<HostArray<std::byte>> values;  ///< For each of this rank's pieces.
  };

  /// How many of the pieces before this one are this rank's.
  [[nodiscard]] u64 own_before(u64 piece) const {
    return (piece + crew.size() - 1 - crew.rank()) / crew.size();
  }
  HostArray<std::byte>& buffer(unsigned level, u64 piece);
  void write_values(unsigned level, u64 piece);

  std::vector<Level> levels_;
  HostArray<std::byte> found_;
};

/// Keys of several levels on their way between ranks: by rank, then by level, then in order.
template <class Key>
struct LevelParcels {
  Parcels<u64> counts;  ///< For each level.
  Parcels<Key> keys;

  /// Calls `visit(level, keys)` on the keys for, or from, one rank.
  template <class Visit>
  void for_each_run(unsigned rank, Visit visit) {
    std::span<const Key> rest = keys.of(rank);
    unsigned level = 0;
    for (const u64 count : counts.of(rank)) {
      if (count > 0) visit(level, rest.first(count));
      rest = rest.subspan(count);
      ++level;
    }
  }

  LevelParcels sent(Communicator& crew, MemoryBudget& memory) {
    Parcels<u64> their_counts = crew.send(counts.all(), memory);
    return {std::move(their_counts), crew.send(keys.all(), memory)};
  }
};

/// Empties a frontier, and sorts its keys by `rank_of(level, key)`.
template <class Key, class RankOf>
LevelParcels<Key> addressed(Frontier<Key>& frontier, unsigned ranks, MemoryBudget& memory,
                            RankOf rank_of) {
  const unsigned levels = frontier.levels();
  Parcels<u64> counts(memory, std::vector<u64>(ranks, levels));
  std::ranges::fill(counts.items, 0);
  Levels<Key> runs;
  std::vector<u64> next(ranks);
  std::vector<u32> bound_for;
  for (unsigned level = 0; level < levels; ++level) {
    for (const Key& key : runs.emplace_back(frontier.take(level))) {
      const unsigned rank = bound_for.emplace_back(rank_of(level, key));
      ++counts.of(rank)[level];
      ++next[rank];
    }
  }
  Parcels<Key> keys(memory, next);
  next = keys.starts;
  const u32* rank = bound_for.data();
  for (const HostArray<Key>& run : runs) {
    for (const Key& key : run) keys.items[next[*rank++]++] = key;
  }
  return {std::move(counts), std::move(keys)};
}

template <class Key>
using MakeForward = std::function<std::unique_ptr<ForwardPass<Key>>()>;

/// The two passes, as stored_forward and stored_backward. All ranks call them together.
template <class Key>
void shared_forward(Shares<Key>& shares, ForwardPass<Key>& pass,
                    const std::function<void(Frontier<Key>&)>& seed);
template <class Key>
void shared_backward(Shares<Key>& shares, StreamPass<Key>& pass,
                     const MakeForward<Key>& make_forward);

}  // namespace cycles::detail
