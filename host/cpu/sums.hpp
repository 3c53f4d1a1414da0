// Both passes of the parts method on the CPU, for any SumGame.
#pragma once

#include <bit>
#include <mutex>

#include "base/sort.hpp"
#include "cpu/raw_values.hpp"
#include "cpu/repeat_filter.hpp"
#include "cpu/splitter.hpp"
#include "cpu/value_table.hpp"

namespace cycles::detail::cpu {

template <class Game, class Key = typename Game::Key, class View = typename Game::View>
class SumForward final : public ForwardPass<Key> {
 public:
  SumForward(const Game& game, Context& context)
      : game_(game), view_(game.view(OnHost{})), context_(context) {
    while (workers_.size() < thread_count())
      workers_.push_back({{game, context.memory}, {}, {}, {}, 0});
  }

  void expand(unsigned level, std::span<const Key> states, Frontier<Key>& frontier) override {
    const u64 most = game_.max_moves(level);
    const u64 step = Splitter<Game>::step(most);
    const u64 task = task_states(context_, states.size(), step);
    const u64 round = 32 * task * thread_count();
    for (u64 start = 0; start < states.size(); start += round) {
      parallel_ranges(std::min(round, states.size() - start), task, [&](u64 first, u64 count) {
        Worker& worker = workers_[thread_index()];
        prepare(worker, states.size() * most);
        for (u64 done = 0; done < count; done += step) {
          worker.splitter.make_moves(
              states.subspan(start + first + done, std::min(step, count - done)), most);
          worker.splitter.for_each_round([](u32 /*move*/) {},
                                         [&](std::span<Key> parts, const u32* /*moves*/) {
                                           collect(worker, parts, frontier);
                                         });
        }
        context_.advance(count);
      });
      frontier.compact();
    }
    const auto busy =
        std::ranges::count_if(workers_, [](const Worker& w) { return w.count > 4096; });
    if (busy > 1) parallel_tasks(workers_.size(), [&](u64 i) { flush(workers_[i], frontier); });
    for (Worker& worker : workers_) flush(worker, frontier);
  }

 private:
  struct Worker {
    Splitter<Game> splitter;
    RepeatFilter<Key> raw_repeats;
    RepeatFilter<Key> repeats;  ///< Kept from level to level, since small parts come on all.
    HostArray<Key> found;
    u64 count;
  };

  /// Sizes a worker's filter for a level with this many moves.
  void prepare(Worker& worker, u64 moves) {
    const u64 bytes = std::min<u64>(context_.memory.limit() / 16 / thread_count(), u64{8} << 20);
    const auto bits =
        static_cast<unsigned>(std::bit_width(std::min(moves / 8, bytes / 2 / sizeof(Key)) | 256));
    if (bits <= worker.repeats.bits()) return;
    worker.repeats.clear(context_.memory, bits, Key{0});
    if (worker.splitter.taker().takes_raw())
      worker.raw_repeats.clear(context_.memory, std::min(bits, kRawBits), Key{0});
  }

  void collect(Worker& worker, std::span<Key> parts, Frontier<Key>& frontier) {
    if (PartTaker<Game>& taker = worker.splitter.taker(); taker.takes_raw()) {
      parts = parts.first(
          worker.raw_repeats.template filter<false>(parts.data(), parts.size(), parts.data()));
      taker.canonicalize(parts.data(), parts.size());
    }
    if (worker.count + parts.size() > worker.found.size()) {
      flush(worker, frontier);
      const u64 wanted = std::min(u64{1} << worker.repeats.bits(), (u64{1} << 19) / sizeof(Key));
      worker.found.make_room(context_.memory, parts.size() + context_.batch(wanted));
    }
    worker.count += worker.repeats.template filter<true>(parts.data(), parts.size(),
                                                         worker.found.data() + worker.count);
  }

  void flush(Worker& worker, Frontier<Key>& frontier) {
    if (worker.count == 0) return;
    frontier.add_by_level(view_, sort_unique(std::span(worker.found.data(), worker.count)));
    worker.count = 0;
  }

  const Game& game_;
  View view_;
  Context& context_;
  std::vector<Worker> workers_;
};

/// Parts are looked up in a hash table of the finished levels. Where not all of those fit, the
/// other parts are asked of the level store, for many tasks at once.
template <class Game, class Key = typename Game::Key, class View = typename Game::View>
class SumBackward final : public BackwardPass<Key> {
 public:
  SumBackward(const Game& game, LevelStore<Key>& store)
      : game_(game),
        view_(game.view(OnHost{})),
        store_(store),
        memory_(store.context.memory),
        copied_(levels_to_copy(store, table_room(store))),
        table_(memory_, game.levels(), copied_.states),
        raw_bits_(raw_bits()) {
    while (workers_.size() < thread_count())
      workers_.push_back({{game, memory_}, {}, {}, {}, {}, {}});
  }

  [[nodiscard]] bool copies(unsigned level) const override { return level >= copied_.first; }
  void copy_in(unsigned level, const PieceView<Key>& piece) override {
    table_.add(level, count_states(store_.catalog.levels[level]), piece.keys,
               reinterpret_cast<const Nimber*>(piece.values));
  }

  u64 batch_states(unsigned /*level*/) override {
    constexpr u64 kMostForAThread = 1 << 17;  // So that a step takes seconds at most.
    constexpr u64 kBatchesInRoom = 8;
    return std::min(store_.room() / kBatchesInRoom / (sizeof(Key) + 1),
                    thread_count() * kMostForAThread);
  }

  void evaluate(unsigned level, std::span<const Key> states, std::span<std::byte> values) override {
    constexpr u64 kRoomForAStep = 1 << 22;
    const u64 most = game_.max_moves(level);
    const u64 step = Splitter<Game>::step(most);
    u64 size = task_states(store_.context, states.size(), step);
    if (!copies(level + 1))
      size = std::min(size, step * (1 + store_.room() / kRoomForAStep / thread_count()));
    // Each round reads the pieces again, so its tasks may wait with most of the room.
    const u64 room = store_.room() / 2 + 1;
    for (std::atomic<u64> next = 0; next < states.size();) {
      std::atomic<u64> waiting_bytes = 0;
      parallel_tasks(std::min<u64>(thread_count(), divide_up(states.size() - next, size)),
                     [&](u64 /*thread*/) {
                       for (u64 first = 0; waiting_bytes < room &&
                                           (first = next.fetch_add(size)) < states.size();) {
                         waiting_bytes +=
                             start(states.subspan(first, std::min(size, states.size() - first)),
                                   most, reinterpret_cast<Nimber*>(&values[first]));
                       }
                     });
      if (waiting_.empty()) continue;
      store_.answer(requests_, [&](u64 task, u32 move, const std::byte* value) {
        waiting_[task].moves[move] ^= static_cast<Nimber>(*value);
      });
      parallel_tasks(waiting_.size(), [&](u64 i) {
        const Waiting& task = waiting_[i];
        finish(task.states, task.starts.data(), task.moves.data(), task.values);
      });
      waiting_.clear();
      requests_.clear();
    }
  }

 private:
  struct Worker {
    Splitter<Game> splitter;
    HostArray<Nimber> moves;  ///< The XOR of each move's parts so far.
    HostArray<u32> starts;    ///< Of each state's moves.
    std::optional<RawValues<Key>> raw;
    std::vector<Key> absent;  ///< Parts on levels that the table lacks,
    std::vector<u32> owners;  ///< and the move of each.
  };

  struct Waiting {
    std::span<const Key> states;
    Nimber* values;
    HostArray<u32> starts;
    HostArray<Nimber> moves;
  };

  /// On a board with many like branches, a few states are met in a great many raw forms.
  [[nodiscard]] unsigned raw_bits() const {
    const u64 roomy = memory_.limit() / 64 / thread_count() / sizeof(Key);
    const u64 forms =
        std::max(copied_.states, std::min(copied_.states * game_.max_moves(0), roomy));
    return std::min(static_cast<unsigned>(std::bit_width(forms | 16)), kRawBits);
  }

  /// In states. A store in memory frees each level that the table takes.
  static u64 table_room(const LevelStore<Key>& store) {
    constexpr u64 kForAThread = 1 << 20;
    if (store.residence == Residence::memory) return ~u64{0};
    const u64 room = store.room() - store.room() / 8;
    return (room - std::min(room, thread_count() * kForAThread)) / ValueTable<Key>::kStateBytes;
  }

  /// Values some states, or leaves them waiting for absent parts. Returns the bytes that wait.
  u64 start(std::span<const Key> states, u64 max_moves, Nimber* values) {
    Worker& worker = workers_[thread_index()];
    worker.moves.make_room(memory_, states.size() * max_moves + 1);
    worker.starts.make_room(memory_, states.size() + 1);
    worker.absent.clear();
    worker.owners.clear();
    u32 moves = 0;
    for (u64 first = 0, step = Splitter<Game>::step(max_moves); first < states.size();
         first += step) {
      const u64 count = std::min(step, states.size() - first);
      const u64 made = worker.splitter.make_moves(states.subspan(first, count), max_moves);
      for (u64 i = 0; i <= count; ++i)
        worker.starts[first + i] = moves + worker.splitter.first_move(i);
      std::fill_n(&worker.moves[moves], made, 0);
      add_parts(worker, std::exchange(moves, static_cast<u32>(moves + made)));
    }
    store_.context.moves += moves;
    if (worker.absent.empty()) {
      finish(states, worker.starts.data(), worker.moves.data(), values);
      return 0;
    }
    Requests<Key> requests(
        worker.absent, worker.owners,
        [view = view_](const Key& part) { return view.level_of(part); }, store_.index(), memory_);
    Waiting task{states,
                 values,
                 {memory_, std::span(worker.starts.data(), states.size() + 1)},
                 {memory_, std::span(worker.moves.data(), moves)}};
    const std::scoped_lock lock(mutex_);
    requests_.push_back(std::move(requests));
    waiting_.push_back(std::move(task));
    return worker.absent.size() * Requests<Key>::kBytesEach + moves + states.size() * sizeof(u32);
  }

  /// For the splitter's moves, which are the worker's from `first` on.
  void add_parts(Worker& worker, u32 first) {
    Nimber* const moves = &worker.moves[first];
    PartTaker<Game>& taker = worker.splitter.taker();
    worker.splitter.for_each_round(
        [&](u32 move) { moves[move] = view_.end_value(Key{0}); },
        [&](std::span<Key> parts, const u32* owners) {
          if (!taker.takes_raw()) {
            return look_up(
                worker, parts, [=](u64 i, Nimber value) { moves[owners[i]] ^= value; },
                [=](u64 i) { return first + owners[i]; });
          }
          if (!worker.raw) worker.raw.emplace(memory_, raw_bits_);
          const std::span<Key> unknown = worker.raw->add_known(parts, owners, moves);
          taker.canonicalize(unknown.data(), unknown.size());
          look_up(
              worker, unknown,
              [&](u64 i, Nimber value) { moves[worker.raw->learn(i, value)] ^= value; },
              [&](u64 i) { return first + worker.raw->move_of(i); });
        });
  }

  template <class OnValue, class OwnerOf>
  void look_up(Worker& worker, std::span<const Key> parts, OnValue on_value,
               OwnerOf owner_of) const {
    constexpr u64 kAhead = 32;
    const View view = view_;  // A local copy, which writes of bytes cannot alias.
    std::array<typename ValueTable<Key>::Bucket*, kAhead> homes{};
    const auto fetch = [&](u64 i) {
      homes[i % kAhead] = table_.home(view.level_of(parts[i]), parts[i]);
      __builtin_prefetch(homes[i % kAhead]);
    };
    for (u64 i = 0; i < std::min<u64>(kAhead, parts.size()); ++i) fetch(i);
    for (u64 i = 0; i < parts.size(); ++i) {
      if (table_.lacks_level(homes[i % kAhead])) [[unlikely]] {
        worker.absent.push_back(parts[i]);
        worker.owners.push_back(owner_of(i));
      } else {
        on_value(i, table_.find(view, parts[i], homes[i % kAhead]));
      }
      if (i + kAhead < parts.size()) fetch(i + kAhead);
    }
  }

  void finish(std::span<const Key> states, const u32* starts, const Nimber* moves, Nimber* values) {
    for (u64 i = 0; i < states.size(); ++i) {
      values[i] = combine(view_, states[i], {moves + starts[i], moves + starts[i + 1]});
    }
    store_.context.advance(states.size());
  }

  const Game& game_;
  View view_;
  LevelStore<Key>& store_;
  MemoryBudget& memory_;
  CopiedLevels copied_;
  ValueTable<Key> table_;
  unsigned raw_bits_;
  std::vector<Worker> workers_;
  std::vector<Waiting> waiting_;
  std::vector<Requests<Key>> requests_;  ///< For each of those.
  std::mutex mutex_;
};

template <class Game>
LevelMethod<typename Game::Key> sum_passes(const Game& game, Context& context) {
  return {[&] { return std::make_unique<SumForward<Game>>(game, context); },
          [&](auto& store) { return std::make_unique<SumBackward<Game>>(game, store); }};
}

}  // namespace cycles::detail::cpu
