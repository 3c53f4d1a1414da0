// The passes of the parts method on a device, for any SumGame.
#pragma once

#include "solver/joined_batch.hpp"
#include "solver/thrust_backend.hpp"
#include "sum_batch.hpp"

namespace cycles::detail::CYCLES_BACKEND {

template <class Game, class Key = typename Game::Key>
class SumForward final : public ForwardPass<Key> {
 public:
  SumForward(const Game& game, Context& context)
      : game_(game), context_(context), device_(context), view_(device_.upload(game)) {}

  void expand(unsigned level, std::span<const Key> states, Frontier<Key>& frontier) override {
    if (states.empty()) return;
    constexpr u64 kForSort = 2 * sizeof(Key) + sizeof(int);
    for_each_batch(device_, context_, view_, states, game_.max_moves(level), kForSort,
                   [&](u64 /*first*/, const Parts<Key>& parts) {
                     HostArray<Key> run(context_.memory, device_.sort_unique(parts.keys.span()));
                     parts.keys.read(0, run);
                     frontier.add_by_level(game_.view(OnHost{}), run);
                     frontier.compact();
                   });
  }

 private:
  const Game& game_;
  Context& context_;
  Device device_;
  Remote<typename Game::View> view_;
};

/// The states that this fraction of the free device memory holds with their values.
template <class Key>
u64 states_in(const DeviceMemory& memory, u64 numerator, u64 denominator) {
  return std::max<u64>(1, memory.room() / denominator * numerator / (sizeof(Key) + sizeof(Nimber)));
}

/// The finished levels stay on the device if they all fit. Otherwise they stay on the host, and
/// come through the window for each batch.
template <class Game, class Key = typename Game::Key, class View = typename Game::View>
class SumBackward final : public SumPass<Key> {
 public:
  SumBackward(const Game& game, Context& context, u64 states)
      : game_(game),
        context_(context),
        device_(context),
        view_(device_.upload(game)),
        resident_(states <= states_in<Key>(device_.memory, 2, 3)),
        window_(device_.memory, resident_ ? states : states_in<Key>(device_.memory, 1, 4),
                game.levels()) {}

  void evaluate(unsigned level, std::span<const Key> states, std::span<Nimber> values) override {
    for_each_batch(device_, context_, view_, states, game_.max_moves(level),
                   PartValues<View>::kBytes, [&](u64 first, const Parts<Key>& parts) {
                     PartValues<View> found(device_, view_, parts, window_);
                     for (const Kept& kept : kept_)
                       found.pass_through(kept.level, kept.states, kept.values.data());
                     found.look_up();
                     if (!resident_) window_.clear();
                     std::ranges::copy(found.of_states(context_.memory), &values[first]);
                   });
  }

  void keep(unsigned level, HostArray<Key> states, HostArray<Nimber> values) override {
    if (resident_) return window_.append(level, states, values);
    kept_.push_back({level, std::move(states), std::move(values)});
  }

 private:
  struct Kept {
    unsigned level;
    HostArray<Key> states;
    HostArray<Nimber> values;
  };

  const Game& game_;
  Context& context_;
  Device device_;
  Remote<View> view_;
  bool resident_;
  Window<Key> window_;
  std::vector<Kept> kept_;
};

template <class Game, class Key = typename Game::Key, class View = typename Game::View>
class SumStreamed final : public StreamPass<Key> {
 public:
  SumStreamed(const Game& game, Context& context)
      : game_(game), context_(context), device_(context), view_(device_.upload(game)) {}

  [[nodiscard]] u64 bytes_per_state(unsigned /*level*/) const override { return sizeof(Key) + 3; }

  void evaluate(std::span<const PieceView<Key>> pieces, Finished<Key>& finished) override {
    const unsigned level = pieces.front().level;
    const PieceIndex<Key>& index = finished.index();
    const JoinedBatch<Key> joined(pieces, context_.memory);
    Window<Key> window(device_.memory,
                       std::min(states_in<Key>(device_.memory, 1, 4), index.states_before.back()),
                       game_.levels());
    for_each_batch(device_, context_, view_, joined.keys(), game_.max_moves(level),
                   PartValues<View>::kBytes, [&](u64 first, const Parts<Key>& parts) {
                     PartValues<View> found(device_, view_, parts, window);
                     finished.for_each_slice(
                         index.level_starts[level + 1], index.size(),
                         [&](std::span<const PieceView<Key>> slice, bool /*last*/) {
                           for (const PieceView<Key>& piece : slice) {
                             found.pass_through(piece.level, piece.keys,
                                                reinterpret_cast<const Nimber*>(piece.values));
                           }
                           found.flush();
                         });
                     joined.template set_values<Nimber>(first, found.of_states(context_.memory));
                   });
  }

 private:
  const Game& game_;
  Context& context_;
  Device device_;
  Remote<View> view_;
};

template <class Game>
SumPasses<typename Game::Key> sum_passes(const Game& game, Context& context) {
  SumPasses<typename Game::Key> passes;
  passes.forward = [&] { return std::make_unique<SumForward<Game>>(game, context); };
  passes.backward = [&](u64 states) {
    return std::make_unique<SumBackward<Game>>(game, context, states);
  };
  if constexpr (Storable<Game>)
    passes.streamed = [&] { return std::make_unique<SumStreamed<Game>>(game, context); };
  return passes;
}

}  // namespace cycles::detail::CYCLES_BACKEND
