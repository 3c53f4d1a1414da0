// The two passes that every back end provides.
//
// Forward expands a level in batches, reduces the children, sorts them and drops repeats. Backward
// makes each state's moves again, looks the children up and combines their values, so no edge of
// the game graph is ever stored. A Game says what a state is; a Combine, what value it carries.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "cycles/detail/sum_game.hpp"
#include "cycles/errors.hpp"
#include "solver/context.hpp"
#include "solver/frontier.hpp"
#include "solver/streaming.hpp"

namespace cycles::detail {

template <class Key>
class ForwardPass {
 public:
  virtual ~ForwardPass() = default;
  /// Adds the children of these states to the frontier.
  virtual void expand(unsigned level, std::span<const Key> states, Frontier<Key>& frontier) = 0;
};

/// The values of one level, in the order of its keys, wherever they live.
template <class Item>
class LevelValues {
 public:
  virtual ~LevelValues() = default;
  /// Copies out the values of consecutive states, from `first` on, until `out` is full.
  virtual void read(u64 first, std::span<Item> out) const = 0;
};

template <class Key, class Item>
class BackwardPass {
 public:
  virtual ~BackwardPass() = default;
  /// Values a level from the one below, which the previous call valued. The result is good until
  /// the next call. Throws std::logic_error if a child is missing.
  virtual const LevelValues<Item>& evaluate(unsigned level, std::span<const Key> states,
                                            std::span<const Key> below) = 0;
};

/// The backward pass of the parts method, whose moves land on any later level.
template <class Key>
class SumPass {
 public:
  virtual ~SumPass() = default;
  /// Values states from the levels kept so far. Throws std::logic_error if a part is missing.
  virtual void evaluate(unsigned level, std::span<const Key> states, std::span<Nimber> values) = 0;
  virtual void keep(unsigned level, HostArray<Key> states, HostArray<Nimber> values) = 0;
};

/// Makes each pass when it is needed, so that the two never hold memory at once.
template <class Key>
struct SumPasses {
  std::function<std::unique_ptr<ForwardPass<Key>>()> forward;
  std::function<std::unique_ptr<SumPass<Key>>(u64 states)> backward;
  std::function<std::unique_ptr<StreamPass<Key>>()> streamed;
};

/// Only a game with a layout can be kept in a workdir, and so needs a streamed pass.
template <class Game>
concept Storable = requires(const Game& game) { game.layout(); };

/// Throws LimitError for a value that its byte cannot hold.
inline u8 as_nimber(u32 value) {
  if (value > 255) throw LimitError("a position has a nimber over 255");
  return static_cast<u8>(value);
}

template <class Key>
using Levels = std::vector<HostArray<Key>>;

/// The states in the frontier, and all that they lead to.
template <class Key>
Levels<Key> find_levels(Frontier<Key>& frontier, ForwardPass<Key>& pass, Context& context) {
  Levels<Key> levels;
  for (unsigned level = 0; level < frontier.levels(); ++level) {
    context.begin_level(level);
    levels.push_back(frontier.take(level));
    if (level + 1 < frontier.levels()) pass.expand(level, levels.back(), frontier);
  }
  return levels;
}

/// Every state that the root leads to.
template <class Game, class Key = typename Game::Key>
Levels<Key> find_levels(const Game& game, ForwardPass<Key>& pass, Context& context) {
  Frontier<Key> frontier(game.levels(), context.memory);
  const Key root = game.root();
  frontier.add(0, HostArray<Key>(context.memory, std::span(&root, 1)));
  return find_levels(frontier, pass, context);
}

}  // namespace cycles::detail
