// The forward pass over a workdir. A level goes to disk as soon as it is known. The frontier stays
// in memory until it grows too large or a save is due, and is then written as sorted runs.
#include "base/parallel.hpp"
#include "store/job.hpp"

namespace cycles::detail {
namespace {

template <class Key>
class StoredForward {
 public:
  StoredForward(const Job<Key>& job, ForwardPass<Key>& pass)
      : job_(job),
        pass_(pass),
        catalog_(job.catalog()),
        memory_(job.context.memory),
        codec_(job.codec()),
        frontier_(job.levels, memory_),
        // A merge holds its runs, their sorted ranges and the result at once.
        frontier_bytes_(job.free_memory() / 5),
        run_states_(std::clamp<u64>(frontier_bytes_ / 128 / sizeof(Key), 64, 1 << 16)) {}

  void run(const std::function<void(Frontier<Key>&)>& seed) {
    catalog_.pending.resize(job_.levels);
    if (catalog_.levels.empty()) seed(frontier_);
    job_.pace.run(
        [&] {
          while (catalog_.levels.size() < job_.levels) {
            if (!catalog_.levels.empty()) expand_last_level();
            add_level();
            job_.pace.tidy_step();
          }
        },
        [&] { spill(); });
    catalog_.pending.clear();
  }

 private:
  void expand_last_level() {
    const auto level = static_cast<unsigned>(catalog_.levels.size() - 1);
    const Pieces& pieces = catalog_.levels.back();
    job_.context.begin_level(level);
    const u64 moves = u64{3} * (job_.levels - level);
    const u64 batch =
        std::clamp<u64>(frontier_bytes_ / moves / sizeof(Key), 1, u64{thread_count()} << 18);
    const u64 size = job_.folder.plan().piece_states;
    while (catalog_.expanded < pieces.size()) {
      const auto some = std::span(pieces).subspan(
          catalog_.expanded,
          std::clamp<u64>(job_.context.batch(batch) / size, 1, pieces.size() - catalog_.expanded));
      HostArray<Key> keys(memory_, (some.size() - 1) * size + some.back().states);
      parallel_tasks(some.size(), [&](u64 i) { codec_.read(some[i], &keys[i * size]); });
      for (u64 first = 0; first < keys.size(); first += batch) {
        pass_.expand(
            level, std::span<const Key>(keys).subspan(first, std::min(batch, keys.size() - first)),
            frontier_);
        frontier_.compact();
        if (frontier_.bytes() > frontier_bytes_) spill();
      }
      catalog_.expanded += some.size();
      job_.pace.step();
    }
  }

  void append(Pieces& pieces, u64 group, std::span<const Key> keys, u64 size) const {
    const u64 before = pieces.size();
    pieces.resize(before + divide_up(keys.size(), size));
    parallel_ranges(keys.size(), size, [&](u64 first, u64 count) {
      pieces[before + first / size] = codec_.write(group, keys.subspan(first, count));
    });
  }

  void spill(unsigned level) {
    Pieces run;
    append(run, pending_group(spills_), frontier_.take(level), run_states_);
    if (!run.empty()) catalog_.pending[level].push_back(std::move(run));
  }

  void spill() {
    for (unsigned level = 0; level < job_.levels; ++level) spill(level);
    // Runs that are written together mostly die together.
    spills_ = catalog_.levels.size();
  }

  void add_level() {
    const auto level = static_cast<unsigned>(catalog_.levels.size());
    const u64 size = job_.folder.plan().piece_states;
    Pieces pieces;
    if (catalog_.pending[level].empty()) {
      append(pieces, kKeysGroup, frontier_.take(level), size);
    } else {
      spill();
      std::vector<Key> tail;  // Every piece but the last is full, so that a level has one layout.
      for_each_merged(catalog_.pending[level], [&](std::span<const Key> keys) {
        const u64 topped = tail.empty() ? 0 : std::min(size - tail.size(), keys.size());
        tail.insert(tail.end(), keys.begin(), keys.begin() + static_cast<std::ptrdiff_t>(topped));
        if (tail.size() == size) append(pieces, kKeysGroup, std::exchange(tail, {}), size);
        keys = keys.subspan(topped);
        append(pieces, kKeysGroup, keys.first(keys.size() / size * size), size);
        tail.insert(tail.end(), keys.end() - static_cast<std::ptrdiff_t>(keys.size() % size),
                    keys.end());
      });
      append(pieces, kKeysGroup, tail, size);
    }
    catalog_.pending[level].clear();
    catalog_.levels.push_back(std::move(pieces));
    catalog_.expanded = 0;
  }

  /// Calls `visit` with the distinct keys of the runs, one range that fits the memory at a time.
  template <class Visit>
  void for_each_merged(const std::vector<Pieces>& runs, Visit visit) {
    std::vector<const Piece*> waiting;
    for (const Pieces& run : runs) {
      for (const Piece& piece : run) waiting.push_back(&piece);
    }
    std::ranges::sort(waiting, [](const Piece* a, const Piece* b) { return b->first < a->first; });
    std::vector<const Piece*> open;
    while (!waiting.empty()) {
      job_.pace.poll();
      const u512 low = waiting.back()->first;
      std::erase_if(open, [&](const Piece* piece) { return piece->last < low; });
      for (u64 bytes = 0; !waiting.empty() && (bytes <= frontier_bytes_ / 2 ||
                                               waiting.back()->first == open.back()->first);) {
        open.push_back(waiting.back());
        waiting.pop_back();
        bytes += open.back()->states * sizeof(Key);
      }
      Frontier<Key> range(1, memory_);
      parallel_tasks(open.size(), [&](u64 i) {
        HostArray<Key> keys(memory_, open[i]->states);
        codec_.read(*open[i], keys.data());
        const Key* const end =
            waiting.empty()
                ? keys.end()
                : std::lower_bound(keys.begin(), keys.end(), resized<Key>(waiting.back()->first));
        const Key* const begin = std::lower_bound(keys.begin(), keys.end(), resized<Key>(low));
        range.add(0, HostArray<Key>(memory_, std::span(begin, end)));
      });
      visit(range.take(0));
    }
  }

  const Job<Key>& job_;
  ForwardPass<Key>& pass_;
  Catalog& catalog_;
  MemoryBudget& memory_;
  KeyCodec<Key> codec_;
  Frontier<Key> frontier_;
  u64 frontier_bytes_;
  u64 run_states_;
  u64 spills_ = 0;
};

}  // namespace

template <class Key>
void stored_forward(const Job<Key>& job, ForwardPass<Key>& pass,
                    const std::function<void(Frontier<Key>&)>& seed) {
  StoredForward<Key>(job, pass).run(seed);
}

#define CYCLES_INSTANTIATE(Key)                                    \
  template void stored_forward(const Job<Key>&, ForwardPass<Key>&, \
                               const std::function<void(Frontier<Key>&)>&);
CYCLES_FOR_EACH_KEY(CYCLES_INSTANTIATE)
#undef CYCLES_INSTANTIATE

}  // namespace cycles::detail
