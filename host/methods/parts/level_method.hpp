// What the driver asks of a method: which states there are, and what each is worth. Every move
// leads to a later level, so the two passes are
//
//     forward    level 0, 1, 2 ...   find the states that those so far lead to
//     backward   ... level 2, 1, 0   value each state from the values of its children
//
// No move is ever stored: the backward pass makes them again. The driver adds disk, ranks,
// checkpoints and digests.
#pragma once

#include <memory>

#include "cycles/solve.hpp"
#include "methods/parts/level_store.hpp"

namespace cycles::detail {

template <class Key>
class ForwardPass {
 public:
  virtual ~ForwardPass() = default;
  /// Adds the children of these states to the frontier.
  virtual void expand(unsigned level, std::span<const Key> states, Frontier<Key>& frontier) = 0;
};

/// A pass gets the values of children from LevelStore::answer(). That is slow beside a look into
/// its own memory, so it may also take copies of finished levels.
template <class Key>
class BackwardPass {
 public:
  virtual ~BackwardPass() = default;
  /// About how many states of a level to give it at once. The driver takes whole pieces.
  virtual u64 batch_states(unsigned level) = 0;
  /// Values sorted states. Batches come from the largest keys of the last level down. Throws
  /// std::logic_error if a child is missing.
  virtual void evaluate(unsigned level, std::span<const Key> states,
                        std::span<std::byte> values) = 0;

  /// Whether it takes a copy of a finished level, for all the rest of the run.
  [[nodiscard]] virtual bool copies(unsigned /*level*/) const { return false; }
  virtual void copy_in(unsigned /*level*/, const PieceView<Key>& /*piece*/) {}
};

/// A back end gives the two passes, and the method adds the rest.
template <class Key>
struct LevelMethod {
  std::function<std::unique_ptr<ForwardPass<Key>>()> forward;
  std::function<std::unique_ptr<BackwardPass<Key>>(LevelStore<Key>&)> backward;
  LevelShape shape{};
  std::function<void(Frontier<Key>&)> seed{};  ///< Adds the states that the answer is read from.
};

/// As LevelStore::find().
template <class Key>
using Lookup = std::function<const std::byte*(unsigned level, const Key& key)>;

// The driver takes a LevelMethod over any level store, from wherever the catalog stands to the end.
// It goes in steps, and between two steps it may save, or stop.

/// Makes both passes, and calls `read_answer` while the values of the seeds can be looked up. Adds
/// to the report's counts, times and digests. Throws Stopped, after a save if the store can.
template <class Key>
void drive(LevelMethod<Key>& method, LevelStore<Key>& store, double expected_states,
           RunReport& report, const std::function<void(const Lookup<Key>&)>& read_answer);

}  // namespace cycles::detail
