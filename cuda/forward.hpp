// The forward pass: expand a batch, then Thrust's sort and unique.
#pragma once

#include "children.hpp"
#include "solver/thrust_backend.hpp"

namespace cycles::detail::CYCLES_BACKEND {

template <class Game, class Key = typename Game::Key>
class Forward final : public ForwardPass<Key> {
 public:
  Forward(const Game& game, Context& context)
      : game_(game), context_(context), device_(context), view_(device_.upload(game)) {}

  void expand(unsigned level, std::span<const Key> states, Frontier<Key>& frontier) override {
    const u64 most = game_.max_children(level);
    const u64 for_sort = most * (2 * sizeof(Key) + sizeof(int));
    const u64 batch =
        batch_size(device_, context_, Children<Key>::bytes_per_state(most) + for_sort, most);
    for (u64 first = 0; first < states.size(); first += batch) {
      if (first > 0) frontier.compact();
      const u64 count = std::min(batch, states.size() - first);
      const Children<Key> children(device_, view_, states.subspan(first, count));
      HostArray<Key> run(context_.memory, device_.sort_unique(children.keys.span()));
      children.keys.read(0, run);
      frontier.add(level + 1, std::move(run));
      context_.advance(count);
    }
    device_.memory.drop_spare();
  }

 private:
  const Game& game_;
  Context& context_;
  Device device_;
  Remote<typename Game::View> view_;
};

template <class Game>
std::unique_ptr<ForwardPass<typename Game::Key>> make_forward(const Game& game, Context& context) {
  return std::make_unique<Forward<Game>>(game, context);
}

}  // namespace cycles::detail::CYCLES_BACKEND
