// The backward pass of the parts method over pieces, for any SumGame.
#pragma once

#include "base/parallel.hpp"
#include "solver/context.hpp"
#include "solver/cpu/requests.hpp"
#include "solver/cpu/splitter.hpp"

namespace cycles::detail::cpu {

template <class Game, class Key = typename Game::Key>
class StreamedSums final : public StreamPass<Key> {
 public:
  StreamedSums(const Game& game, Context& context)
      : game_(game), view_(game.view(OnHost{})), context_(context) {
    while (workers_.size() < thread_count())
      workers_.push_back({{game, context.memory}, {}, {}, {}, {}});
  }

  [[nodiscard]] u64 bytes_per_state(unsigned level) const override {
    // The level before had nearly the same shape.
    const double per_move = moves_ == 0 ? 2 : 1.1 * requests_ / moves_;
    return sizeof(u32) + static_cast<u64>(static_cast<double>(game_.max_moves(level)) *
                                          (1 + per_move * Requests<Key>::kBytesEach));
  }

  [[nodiscard]] u64 busy_states() const override { return workers_.size() << 15; }

  void evaluate(std::span<const PieceView<Key>> batch, Finished<Key>& finished) override {
    const u64 most = game_.max_moves(batch.front().level);
    // Larger tasks ask more of each piece at a time, which keeps its keys in cache.
    const u64 step = Splitter<Game>::step(most) *
                     std::clamp<u64>((context_.memory.limit() >> 22) / thread_count(), 1, 16);
    std::vector<Task> tasks;
    for (const PieceView<Key>& piece : batch) {
      for (u64 first = 0; first < piece.keys.size(); first += step) {
        Task& task = tasks.emplace_back();
        task.states = piece.keys.subspan(first, std::min(step, piece.keys.size() - first));
        task.values = reinterpret_cast<Nimber*>(piece.values) + first;
      }
    }
    parallel_tasks(tasks.size(), [&](u64 i) { make_requests(tasks[i], most, finished.index()); });
    moves_ = requests_ = 0;
    for (const Task& task : tasks) {
      moves_ += static_cast<double>(task.states.size() * most);
      requests_ += static_cast<double>(task.requests.size());
    }
    stream_wanted(tasks, finished, [&](const Present<Key>& present, bool last) {
      parallel_tasks(tasks.size(), [&](u64 i) {
        Nimber* const moves = tasks[i].moves.data();
        tasks[i].requests.answer(present, [=](u32 move, const PieceView<Key>& piece, u64 index) {
          moves[move] ^= static_cast<Nimber>(piece.values[index]);
        });
        if (last) finish(tasks[i]);
      });
    });
  }

 private:
  struct Task {
    std::span<const Key> states;
    Nimber* values = nullptr;
    HostArray<u32> starts;
    HostArray<Nimber> moves;
    Requests<Key> requests;  ///< Tagged with their moves.
  };

  struct Worker {
    Splitter<Game> splitter;
    std::vector<Key> parts;
    std::vector<u32> owners;
    std::vector<Nimber> moves;
    typename Requests<Key>::Sorter sorter;
  };

  void make_requests(Task& task, u64 max_moves, const PieceIndex<Key>& index) {
    Worker& worker = workers_[thread_index()];
    Splitter<Game>& splitter = worker.splitter;
    worker.parts.clear();
    worker.owners.clear();
    worker.moves.clear();
    task.starts = HostArray<u32>(context_.memory, task.states.size() + 1);
    const u64 step = Splitter<Game>::step(max_moves);
    for (u64 first = 0; first < task.states.size(); first += step) {
      const auto states = task.states.subspan(first, std::min(step, task.states.size() - first));
      const auto before = static_cast<u32>(worker.moves.size());
      worker.moves.resize(before + splitter.make_moves(states, max_moves));
      for (u64 i = 0; i <= states.size(); ++i)
        task.starts[first + i] = before + splitter.first_move(i);
      splitter.for_each_round(
          [&](u32 move) { worker.moves[before + move] = view_.end_value(Key{0}); },
          [&](std::span<Key> parts, const u32* owners) {
            if (splitter.taker().takes_raw())
              splitter.taker().canonicalize(parts.data(), parts.size());
            const u64 count = worker.parts.size();
            worker.parts.insert(worker.parts.end(), parts.begin(), parts.end());
            worker.owners.resize(worker.parts.size());
            for (u64 i = 0; i < parts.size(); ++i) worker.owners[count + i] = before + owners[i];
          });
    }
    task.moves = HostArray<Nimber>(context_.memory, worker.moves);
    task.requests = Requests<Key>(
        worker.parts, [view = view_](const Key& part) { return view.level_of(part); },
        [owners = worker.owners.data()](u64 i) { return owners[i]; }, index, worker.sorter,
        context_.memory);
    context_.moves += worker.moves.size();
  }

  void finish(Task& task) {
    const Nimber* const moves = task.moves.data();
    for (u64 i = 0; i < task.states.size(); ++i) {
      task.values[i] =
          combine(view_, task.states[i], {moves + task.starts[i], moves + task.starts[i + 1]});
    }
    context_.advance(task.states.size());
  }

  const Game& game_;
  typename Game::View view_;
  Context& context_;
  std::vector<Worker> workers_;
  double moves_ = 0;  ///< The most that the last batch could have had.
  double requests_ = 0;
};

}  // namespace cycles::detail::cpu
