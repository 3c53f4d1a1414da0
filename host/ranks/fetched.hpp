// The values of a batch's children, fetched from their owners. To a pass they are the finished
// pieces, each with only the states that the batch needs.
#pragma once

#include "base/parallel.hpp"
#include "ranks/shares.hpp"
#include "solver/cpu/search.hpp"

namespace cycles::detail {

/// Kept from batch to batch, since fresh pages cost as much as the exchange.
struct FetchBuffers {
  HostArray<std::byte> received;
  HostArray<std::byte> sent;
};

template <class Key>
class Fetched final : public Finished<Key> {
 public:
  /// Empties the frontier. Together.
  Fetched(Shares<Key>& shares, const PieceIndex<Key>& index, Frontier<Key>& children,
          FetchBuffers& buffers)
      : shares_(shares),
        index_(index),
        memory_(shares.job.context.memory),
        value_bytes_(shares.job.value_bytes),
        wanted_(addressed(children, shares.crew.size(), memory_,
                          [&](unsigned level, const Key& key) {
                            return shares.owner(index.piece_of(level, key) -
                                                index.level_starts[level]);
                          })),
        values_(buffers.received),
        sent_(buffers.sent) {
    values_.make_room(memory_, states() * value_bytes_ + kOverread);
    LevelParcels<Key> asked = wanted_.sent(shares.crew, memory_);
    // Large values go in turns, so that few of them are held twice.
    const u64 turns = value_bytes_ > sizeof(Key) ? 8 : 1;
    const std::vector<const std::byte*> answers = look_up(asked);
    for (u64 turn = 0; turn < turns; ++turn) answer(asked.keys.starts, answers, turn, turns);
    for (unsigned rank = 0; rank < shares.crew.size(); ++rank) {
      for_each_piece(wanted_, rank,
                     [&](unsigned level, PieceId id, std::span<const Key> keys, u64 before) {
                       pieces_.push_back({id, level, keys, values_.data() + before * value_bytes_});
                     });
    }
    std::ranges::sort(pieces_, {}, &PieceView<Key>::id);
  }

  [[nodiscard]] u64 states() const { return wanted_.keys.items.size(); }
  [[nodiscard]] const PieceIndex<Key>& index() const override { return index_; }

  void for_each_slice(
      std::span<const PieceId> wanted,
      const std::function<void(typename Finished<Key>::Slice, bool)>& visit) override {
    std::vector<PieceView<Key>> slice;
    std::ranges::copy_if(pieces_, std::back_inserter(slice), [&](const PieceView<Key>& piece) {
      return std::ranges::binary_search(wanted, piece.id);
    });
    visit(slice, true);
  }

 private:
  /// Calls `visit(level, piece, its keys, keys before them in all the parcels)`.
  template <class Visit>
  void for_each_piece(LevelParcels<Key>& parcels, unsigned rank, Visit visit) const {
    parcels.for_each_run(rank, [&](unsigned level, std::span<const Key> keys) {
      while (!keys.empty()) {
        const PieceId id = index_.piece_of(level, keys.front());
        if (id == index_.size()) throw std::logic_error("a level is missing");
        const auto end = id + 1 == index_.level_starts[level + 1]
                             ? keys.end()
                             : std::ranges::lower_bound(keys, index_.first_keys[id + 1]);
        visit(level, id, {keys.begin(), end},
              static_cast<u64>(keys.data() - parcels.keys.items.data()));
        keys = {end, keys.end()};
      }
    });
  }

  std::vector<const std::byte*> look_up(LevelParcels<Key>& asked) {
    struct Search {
      std::span<const Key> piece;
      const std::byte* values;
      std::span<const Key> keys;
      u64 before;
    };
    std::vector<Search> searches;
    for (unsigned rank = 0; rank < shares_.crew.size(); ++rank) {
      for_each_piece(
          asked, rank, [&](unsigned level, PieceId id, std::span<const Key> keys, u64 before) {
            const u64 piece = id - index_.level_starts[level];
            searches.push_back(
                {shares_.keys(level, piece), shares_.values(level, piece), keys, before});
          });
    }
    std::vector<const std::byte*> found(asked.keys.items.size());
    parallel_tasks(searches.size(), [&](u64 i) {
      const Search& one = searches[i];
      cpu::find_all(one.piece, one.keys, [&](u64 key, u64 at) {
        found[one.before + key] = one.values + at * value_bytes_;
      });
    });
    return found;
  }

  void answer(const std::vector<u64>& starts, std::span<const std::byte* const> answers, u64 turn,
              u64 turns) {
    const auto cut = [&](const std::vector<u64>& bounds, unsigned rank, u64 at) {
      return bounds[rank] + (bounds[rank + 1] - bounds[rank]) * at / turns;
    };
    const unsigned ranks = shares_.crew.size();
    std::vector<u64> ends{0};
    std::vector<std::span<std::byte>> in;
    for (unsigned rank = 0; rank < ranks; ++rank) {
      ends.push_back(ends.back() +
                     (cut(starts, rank, turn + 1) - cut(starts, rank, turn)) * value_bytes_);
      in.emplace_back(values_.data() + cut(wanted_.keys.starts, rank, turn) * value_bytes_,
                      values_.data() + cut(wanted_.keys.starts, rank, turn + 1) * value_bytes_);
    }
    sent_.make_room(memory_, ends.back());
    std::vector<std::span<const std::byte>> out;
    for (unsigned rank = 0; rank < ranks; ++rank)
      out.emplace_back(sent_.data() + ends[rank], sent_.data() + ends[rank + 1]);
    parallel_tasks(ranks, [&](u64 task) {
      const auto rank = static_cast<unsigned>(task);
      std::byte* to = sent_.data() + ends[rank];
      for (u64 i = cut(starts, rank, turn), end = cut(starts, rank, turn + 1); i < end; ++i)
        to = std::copy_n(answers[i], value_bytes_, to);
    });
    shares_.crew.exchange(out, in);
  }

  Shares<Key>& shares_;
  const PieceIndex<Key>& index_;
  MemoryBudget& memory_;
  u64 value_bytes_;
  LevelParcels<Key> wanted_;
  HostArray<std::byte>& values_;
  HostArray<std::byte>& sent_;
  std::vector<PieceView<Key>> pieces_;
};

}  // namespace cycles::detail
