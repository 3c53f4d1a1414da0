// Both passes of the parts method on the CPU, for any SumGame.
#pragma once

#include <array>
#include <bit>
#include <optional>

#include "base/sort.hpp"
#include "solver/cpu/backend.hpp"
#include "solver/cpu/raw_values.hpp"
#include "solver/cpu/repeat_filter.hpp"
#include "solver/cpu/splitter.hpp"
#include "solver/cpu/streamed_sums.hpp"
#include "solver/cpu/value_table.hpp"

namespace cycles::detail::cpu {

/// Parts are remembered as they were taken in a table of 2^kRawBits, which stays in cache.
inline constexpr unsigned kRawBits = 14;

/// States in a task: enough to outweigh its start, and few enough to share a small level out.
inline u64 task_states(const Context& context, u64 states, u64 step) {
  return context.batch(std::clamp<u64>(states / 32 / thread_count(), step, 16 * step));
}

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

template <class Game, class Key = typename Game::Key, class View = typename Game::View>
class SumBackward final : public SumPass<Key> {
 public:
  SumBackward(const Game& game, Context& context, u64 states)
      : game_(game),
        view_(game.view(OnHost{})),
        context_(context),
        table_(context.memory, game.levels(), states),
        raw_bits_(std::min(static_cast<unsigned>(std::bit_width(states | 16)), kRawBits)) {
    while (workers_.size() < thread_count()) workers_.push_back({{game, context.memory}, {}, {}});
  }

  void evaluate(unsigned level, std::span<const Key> states, std::span<Nimber> values) override {
    const u64 most = game_.max_moves(level);
    const u64 step = Splitter<Game>::step(most);
    parallel_ranges(states.size(), task_states(context_, states.size(), step),
                    [&](u64 first, u64 count) {
                      for (u64 at = first; at < first + count; at += step) {
                        const u64 size = std::min(step, first + count - at);
                        evaluate_step(states.subspan(at, size), most, values.subspan(at, size));
                      }
                      context_.advance(count);
                    });
  }

  void keep(unsigned level, HostArray<Key> states, HostArray<Nimber> values) override {
    table_.add_level(level, states, values);
  }

 private:
  struct Worker {
    Splitter<Game> splitter;
    HostArray<Nimber> moves;
    std::optional<RawValues<Key>> raw;
  };

  void evaluate_step(std::span<const Key> states, u64 max_moves, std::span<Nimber> values) {
    Worker& worker = workers_[thread_index()];
    Splitter<Game>& splitter = worker.splitter;
    worker.moves.make_room(context_.memory, states.size() * max_moves);
    Nimber* const moves = worker.moves.data();
    const u64 count = splitter.make_moves(states, max_moves);
    context_.moves += count;
    std::fill_n(moves, count, 0);
    splitter.for_each_round(
        [&](u32 move) { moves[move] = view_.end_value(Key{0}); },
        [&](std::span<Key> parts, const u32* owners) {
          if (!splitter.taker().takes_raw()) {
            return look_up(parts, [=](u64 i, Nimber value) { moves[owners[i]] ^= value; });
          }
          if (!worker.raw) worker.raw.emplace(context_.memory, raw_bits_);
          const std::span<Key> unknown = worker.raw->add_known(parts, owners, moves);
          splitter.taker().canonicalize(unknown.data(), unknown.size());
          look_up(unknown,
                  [&](u64 i, Nimber value) { moves[worker.raw->learn(i, value)] ^= value; });
        });
    for (u64 i = 0; i < states.size(); ++i) {
      values[i] = combine(view_, states[i],
                          {moves + splitter.first_move(i), moves + splitter.first_move(i + 1)});
    }
  }

  template <class OnValue>
  void look_up(std::span<const Key> parts, OnValue on_value) const {
    constexpr u64 kAhead = 32;
    const View view = view_;  // A local copy, which writes of bytes cannot alias.
    std::array<typename ValueTable<Key>::Bucket*, kAhead> homes{};
    const auto fetch = [&](u64 i) {
      homes[i % kAhead] = table_.home(view.level_of(parts[i]), parts[i]);
      __builtin_prefetch(homes[i % kAhead]);
    };
    for (u64 i = 0; i < std::min(kAhead, parts.size()); ++i) fetch(i);
    for (u64 i = 0; i < parts.size(); ++i) {
      on_value(i, table_.find(view, parts[i], homes[i % kAhead]));
      if (i + kAhead < parts.size()) fetch(i + kAhead);
    }
  }

  const Game& game_;
  View view_;
  Context& context_;
  ValueTable<Key> table_;
  unsigned raw_bits_;
  std::vector<Worker> workers_;
};

template <class Game>
SumPasses<typename Game::Key> sum_passes(const Game& game, Context& context) {
  SumPasses<typename Game::Key> passes;
  passes.forward = [&] { return std::make_unique<SumForward<Game>>(game, context); };
  passes.backward = [&](u64 states) {
    return std::make_unique<SumBackward<Game>>(game, context, states);
  };
  if constexpr (Storable<Game>)
    passes.streamed = [&] { return std::make_unique<StreamedSums<Game>>(game, context); };
  return passes;
}

}  // namespace cycles::detail::cpu
