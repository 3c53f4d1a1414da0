// The frontier of a run across ranks. A child goes to the rank that its hash names, where its
// repeats meet. When a level's turn comes it is sorted across the ranks, and dealt out in pieces.
// All ranks call each function together.
#pragma once

#include <numeric>
#include <ranges>

#include "base/sort.hpp"
#include "methods/parts/frontier.hpp"
#include "saving/disk/key_codec.hpp"
#include "saving/ranks/communicator.hpp"

namespace cycles::detail {

template <class Key>
class SharedFrontier {
 public:
  SharedFrontier(unsigned levels, Communicator& ranks, MemoryBudget& memory)
      : ranks_(ranks), memory_(memory), own_(levels, memory) {}

  /// Empties a rank's own finds into this.
  void take_in(Frontier<Key>& found) {
    std::vector<std::vector<Key>> bins(u64{found.levels()} * ranks_.size());
    std::vector<KeyRun<Key>> runs;
    for (unsigned level = 0; level < found.levels(); ++level) {
      std::vector<Key>* const by_rank = &bins[u64{level} * ranks_.size()];
      for (const Key& key : found.take(level)) {
        by_rank[(hash_key(key) >> 32) * ranks_.size() >> 32].push_back(key);
      }
      for (unsigned rank = 0; rank < ranks_.size(); ++rank) {
        if (!by_rank[rank].empty()) runs.push_back({rank, level, by_rank[rank]});
      }
    }
    const Delivery<Key> delivery = deliver(runs, ranks_, memory_);
    for (const KeyRun<Key>& run : delivery.runs) {
      own_.add(static_cast<unsigned>(run.label), {memory_, run.keys});
    }
    own_.compact();
  }

  /// The keys of this rank's pieces of a level. Piece i goes to rank i modulo their number.
  HostArray<Key> deal(unsigned level, u64 piece_states) {
    const HostArray<Key> range = sorted(own_.take(level));
    const std::vector<u64> sizes = ranks_.gather_numbers(range.size());
    const u64 before = std::accumulate(sizes.begin(), sizes.begin() + ranks_.rank(), u64{0});
    std::vector<KeyRun<Key>> runs;
    for (u64 at = 0; at < range.size(); at += runs.back().keys.size()) {
      const u64 count = std::min(range.size() - at, piece_states - (before + at) % piece_states);
      const auto owner = static_cast<unsigned>((before + at) / piece_states % ranks_.size());
      runs.push_back({owner, 0, {&range[at], count}});
    }
    return deliver(runs, ranks_, memory_).keys;
  }

  /// Writes every rank's share, and lists them all as Catalog::pending does.
  void write(std::vector<std::vector<Pieces>>& pending, const KeyCodec<Key>& codec) {
    constexpr u64 kPieceStates = 1 << 16;
    for (unsigned level = 0; level < pending.size(); ++level) {
      HostArray<Key> keys = own_.take(level);
      Pieces run;
      codec.append(run, pending_group(0), keys, kPieceStates);
      own_.add(level, std::move(keys));
      pending[level].clear();
      Parcels<Piece> runs = ranks_.gather<Piece>(run, memory_);
      for (const std::span<const Piece> theirs : runs.all()) {
        if (!theirs.empty()) pending[level].emplace_back(theirs.begin(), theirs.end());
      }
    }
  }

  /// Reads those back, whatever the number of ranks that wrote them.
  void read(const std::vector<std::vector<Pieces>>& pending, const KeyCodec<Key>& codec) {
    constexpr u64 kPiecesAtOnce = 4;
    Frontier<Key> found(own_.levels(), memory_);
    u64 count = 0;
    for (unsigned level = 0; level < pending.size(); ++level) {
      for (const Piece& piece : std::views::join(pending[level])) {
        if (count % ranks_.size() == ranks_.rank()) {
          HostArray<Key> keys(memory_, piece.states);
          codec.read(piece, keys.data());
          found.add(level, std::move(keys));
        }
        if (++count % (kPiecesAtOnce * ranks_.size()) == 0) take_in(found);
      }
    }
    take_in(found);
  }

 private:
  /// Trades a share by hash for a range of keys. The ranges rise with the ranks.
  HostArray<Key> sorted(HostArray<Key> own) {
    constexpr u64 kSamples = 32;
    std::vector<Key> samples;
    for (u64 i = 0; i < kSamples && !own.empty(); ++i)
      samples.push_back(own[own.size() * i / kSamples]);
    HostArray<Key> all = ranks_.template gather<Key>(samples, memory_).items;
    sort(std::span<Key>(all));
    std::vector<std::span<const Key>> ranges;
    const Key* first = own.begin();
    for (u64 rank = 1; rank <= ranks_.size(); ++rank) {
      const Key* const end =
          rank == ranks_.size() || own.empty()
              ? own.end()
              : std::ranges::lower_bound(own, all[all.size() * rank / ranks_.size()]);
      ranges.emplace_back(std::exchange(first, end), end);
    }
    Parcels<Key> received = ranks_.send(ranges, memory_);
    own = {};
    Frontier<Key> merged(1, memory_);
    for (const std::span<const Key> run : received.all()) merged.add(0, {memory_, run});
    received.items = {};
    return merged.take(0);
  }

  Communicator& ranks_;
  MemoryBudget& memory_;
  Frontier<Key> own_;  ///< This rank's by their hash.
};

}  // namespace cycles::detail
