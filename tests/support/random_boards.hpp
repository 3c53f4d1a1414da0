// Seeded random plane boards and positions.
#pragma once

#include <random>

#include "cycles/position.hpp"

namespace cycles::test {

/// Uses none of the standard distributions, so a seed gives the same cases with every library.
class Rng {
 public:
  explicit Rng(unsigned seed) : engine_(seed) {}
  unsigned below(std::size_t limit) { return static_cast<unsigned>(engine_() % limit); }
  bool one_in(unsigned odds) { return below(odds) == 0; }

 private:
  std::mt19937 engine_;
};

template <class T>
std::vector<T> shuffled(Rng& rng, std::vector<T> items) {
  for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[rng.below(i)]);
  return items;
}

/// Grown by drawing trees into faces and paths across them. It may have several components, free
/// vertices and rogue edges, and now and then no cells or an outside that counts as one.
Board random_board(Rng& rng, unsigned edges);

/// After up to this many random legal moves.
Position random_position(Rng& rng, Position position, unsigned moves);

/// A position with about 4 to 10 unmarked edges, which the reference solves at once. Half of
/// them are empty boards.
Position random_case(Rng& rng);

}  // namespace cycles::test
