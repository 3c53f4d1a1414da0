#include <algorithm>

#include "base/parallel.hpp"
#include "base/sort.hpp"
#include "solver/blocks/split.hpp"
#include "solver/cpu/backend.hpp"
#include "solver/cpu/links.hpp"
#include "solver/cpu/repeat_filter.hpp"

namespace cycles::detail::cpu {
namespace {

template <class Game, class Key = typename Game::Key>
class Forward final : public ForwardPass<Key> {
 public:
  Forward(const Game& game, Context& context)
      : game_(game), view_(game.view(OnHost{})), context_(context), scratch_(thread_count()) {}

  void expand(unsigned level, std::span<const Key> states, Frontier<Key>& frontier) override {
    const u64 batch =
        context_.batch(std::clamp<u64>(states.size() / 4 / thread_count(), 512, 8192));
    const u64 round = 64 * batch * thread_count();
    for (u64 start = 0; start < states.size(); start += round) {
      if (start > 0) frontier.compact();
      parallel_ranges(std::min(round, states.size() - start), batch, [&](u64 first, u64 count) {
        frontier.add(level + 1, expand_batch(level, states.subspan(start + first, count)));
        context_.advance(count);
      });
    }
  }

 private:
  struct Scratch {
    HostArray<Key> children;
    RepeatFilter<Key> repeats;
  };

  HostArray<Key> expand_batch(unsigned level, std::span<const Key> states) {
    constexpr u64 kStep = 128;  // Few enough that their children stay in the first-level cache.
    auto& [children, repeats] = scratch_[thread_index()];
    const u64 most = states.size() * game_.max_children(level);
    children.make_room(context_.memory, most + kGroup);
    // The table stays in cache, and a child always lacks some dart.
    repeats.clear(context_.memory, std::clamp(static_cast<unsigned>(std::bit_width(most)), 4U, 15U),
                  ~Key{0});
    u64 count = 0;
    for (u64 first = 0; first < states.size(); first += kStep) {
      const auto step = states.subspan(first, std::min(kStep, states.size() - first));
      Key* const out = children.data() + count;
      count += repeats.template filter<false>(
          out, write_children(view_, step, out, nullptr, nullptr), out);
    }
    return {context_.memory, sort_unique(std::span(children.data(), count))};
  }

  const Game& game_;
  typename Game::View view_;
  Context& context_;
  std::vector<Scratch> scratch_;
};

}  // namespace

template <class Game>
std::unique_ptr<ForwardPass<typename Game::Key>> make_forward(const Game& game, Context& context) {
  return std::make_unique<Forward<Game>>(game, context);
}

template std::unique_ptr<ForwardPass<u64>> make_forward(const Half<u64>&, Context&);
template std::unique_ptr<ForwardPass<u128>> make_forward(const Half<u128>&, Context&);

}  // namespace cycles::detail::cpu
