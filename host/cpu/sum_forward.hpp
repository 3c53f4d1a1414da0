// The forward pass of the parts method on the CPU, for any SumGame.
#pragma once

#include <bit>

#include "base/sort.hpp"
#include "cpu/repeat_filter.hpp"
#include "cpu/splitter.hpp"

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

}  // namespace cycles::detail::cpu
