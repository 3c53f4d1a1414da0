// The forward pass over ranks. A child goes to the rank that its hash names, where its repeats
// meet. When a level's turn comes it is sorted across the ranks, and cut into pieces.
#include <numeric>

#include "base/parallel.hpp"
#include "base/sort.hpp"
#include "ranks/shares.hpp"

namespace cycles::detail {
namespace {

template <class Key>
class SharedForward {
 public:
  SharedForward(Shares<Key>& shares, ForwardPass<Key>& pass)
      : shares_(shares),
        job_(shares.job),
        crew_(shares.crew),
        pass_(pass),
        catalog_(job_.catalog()),
        memory_(job_.context.memory),
        fresh_(job_.levels, memory_),
        frontier_(job_.levels, memory_) {}

  void run(const std::function<void(Frontier<Key>&)>& seed) {
    if (catalog_.levels.empty() && crew_.rank() == 0) seed(fresh_);
    read_pending();
    job_.pace.run(
        [&] {
          while (catalog_.levels.size() < job_.levels) {
            if (!catalog_.levels.empty()) expand_last_level();
            shares_.add_level(
                dealt(sorted(frontier_.take(static_cast<unsigned>(catalog_.levels.size())))));
            catalog_.expanded = 0;
            job_.pace.step();
          }
        },
        [&] { write_pending(); });
    catalog_.pending.clear();
  }

 private:
  struct Pending {
    u64 level;
    Piece piece;
  };

  void send_fresh() {
    const u64 ranks = crew_.size();
    LevelParcels<Key> mine =
        addressed(fresh_, crew_.size(), memory_, [=](unsigned /*level*/, const Key& key) {
          return static_cast<unsigned>((hash_key(key) >> 32) * ranks >> 32);
        }).sent(crew_, memory_);
    for (unsigned rank = 0; rank < ranks; ++rank) {
      mine.for_each_run(rank, [&](unsigned level, std::span<const Key> keys) {
        frontier_.add(level, {memory_, keys});
      });
    }
    frontier_.compact();
  }

  void expand_last_level() {
    const auto level = static_cast<unsigned>(catalog_.levels.size() - 1);
    const u64 count = catalog_.levels.back().size();
    job_.context.begin_level(level);
    // Children are held about four times over on their way.
    const u64 bytes = u64{12} * (job_.levels - level) * sizeof(Key);
    const u64 states =
        job_.context.batch(std::min(memory_.limit() / 4 / bytes, u64{thread_count()} << 16));
    const u64 step =
        crew_.size() *
        std::max<u64>(1, std::ranges::min(crew_.gather_numbers(states)) / shares_.piece_states());
    while (catalog_.expanded < count) {
      const u64 end = std::min(count, catalog_.expanded + step);
      const std::span<const Key> keys = shares_.keys(level, catalog_.expanded, end);
      if (!keys.empty()) pass_.expand(level, keys, fresh_);
      send_fresh();
      catalog_.expanded = end;
      job_.pace.step();
    }
  }

  /// Trades a share by hash for a range of keys. The ranges rise with the ranks.
  HostArray<Key> sorted(HostArray<Key> own) {
    constexpr u64 kSamples = 32;
    std::vector<Key> samples;
    for (u64 i = 0; i < kSamples && !own.empty(); ++i)
      samples.push_back(own[own.size() * i / kSamples]);
    HostArray<Key> all = crew_.template gather<Key>(samples, memory_).items;
    sort(std::span<Key>(all));
    std::vector<std::span<const Key>> ranges;
    const Key* first = own.begin();
    for (u64 rank = 1; rank <= crew_.size(); ++rank) {
      const Key* const end =
          rank == crew_.size() || own.empty()
              ? own.end()
              : std::ranges::lower_bound(own, all[all.size() * rank / crew_.size()]);
      ranges.emplace_back(std::exchange(first, end), end);
    }
    Parcels<Key> received = crew_.send(ranges, memory_);
    own = {};
    Frontier<Key> merged(1, memory_);
    for (const std::span<const Key> run : received.all()) merged.add(0, {memory_, run});
    received.items = {};
    return merged.take(0);
  }

  /// Trades that range for this rank's pieces.
  HostArray<Key> dealt(HostArray<Key> range) {
    const std::vector<u64> sizes = crew_.gather_numbers(range.size());
    const u64 before = std::accumulate(sizes.begin(), sizes.begin() + crew_.rank(), u64{0});
    const auto for_each_cut = [&](auto visit) {
      for (u64 at = 0, size = shares_.piece_states(); at < range.size();) {
        const u64 count = std::min(range.size() - at, size - (before + at) % size);
        visit(shares_.owner((before + at) / size), std::span<const Key>(range).subspan(at, count));
        at += count;
      }
    };
    std::vector<u64> next(crew_.size());
    for_each_cut([&](unsigned rank, std::span<const Key> keys) { next[rank] += keys.size(); });
    Parcels<Key> out(memory_, next);
    next = out.starts;
    for_each_cut([&](unsigned rank, std::span<const Key> keys) {
      std::ranges::copy(keys, &out.items[next[rank]]);
      next[rank] += keys.size();
    });
    range = {};
    return crew_.send(out.all(), memory_).items;
  }

  void write_pending() {
    constexpr u64 kRunPiece = u64{1} << 16;
    std::vector<Pending> own;
    for (unsigned level = 0; level < job_.levels; ++level) {
      HostArray<Key> keys = frontier_.take(level);
      for (u64 first = 0; first < keys.size(); first += kRunPiece) {
        own.push_back(
            {level, job_.codec().write(pending_group(0),
                                       {&keys[first], std::min(kRunPiece, keys.size() - first)})});
      }
      frontier_.add(level, std::move(keys));
    }
    shares_.write_all();
    catalog_.pending.assign(job_.levels, {});
    Parcels<Pending> all = crew_.template gather<Pending>(own, memory_);
    for (const std::span<const Pending> theirs : all.all()) {
      for (std::size_t i = 0; i < theirs.size(); ++i) {
        std::vector<Pieces>& runs = catalog_.pending[theirs[i].level];
        if (i == 0 || theirs[i - 1].level != theirs[i].level) runs.emplace_back();
        runs.back().push_back(theirs[i].piece);
      }
    }
  }

  void read_pending() {
    u64 count = 0;
    for (unsigned level = 0; level < catalog_.pending.size(); ++level) {
      for (const Pieces& run : catalog_.pending[level]) {
        for (const Piece& piece : run) {
          if (shares_.owns(count)) {
            HostArray<Key> keys(memory_, piece.states);
            job_.codec().read(piece, keys.data());
            fresh_.add(level, std::move(keys));
          }
          if (++count % (u64{4} * crew_.size()) == 0) send_fresh();
        }
      }
    }
    send_fresh();
  }

  Shares<Key>& shares_;
  const Job<Key>& job_;
  Communicator& crew_;
  ForwardPass<Key>& pass_;
  Catalog& catalog_;
  MemoryBudget& memory_;
  Frontier<Key> fresh_;     ///< Found here, and not yet sent.
  Frontier<Key> frontier_;  ///< This rank's by their hash.
};

}  // namespace

template <class Key>
void shared_forward(Shares<Key>& shares, ForwardPass<Key>& pass,
                    const std::function<void(Frontier<Key>&)>& seed) {
  SharedForward<Key>(shares, pass).run(seed);
}

#define CYCLES_INSTANTIATE(Key)                                 \
  template void shared_forward(Shares<Key>&, ForwardPass<Key>&, \
                               const std::function<void(Frontier<Key>&)>&);
CYCLES_FOR_EACH_KEY(CYCLES_INSTANTIATE)
#undef CYCLES_INSTANTIATE

}  // namespace cycles::detail
