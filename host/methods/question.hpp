// What a method is asked, and what it answers.
#pragma once

#include <utility>
#include <vector>

#include "cycles/position.hpp"
#include "cycles/solve.hpp"

namespace cycles::detail {

struct Question {
  Rules rules = Rules::standard;  ///< The rules played, which may stand in for the user's.
  unsigned cap = 1;               ///< Values from this one up need not be told apart.
};

/// A value, or a lower bound on it.
struct Bound {
  unsigned value = 0;
  bool exact = false;
};

struct Answer {
  Bound root;
  /// Bounds after moves, which hold wherever the move is legal and completes no cell.
  std::vector<std::pair<Move, Bound>> children;
  RunReport run;
};

/// The part of a Result that does not depend on how it was found.
Result result_of(const Position& position, Rules rules, bool mover_wins,
                 const std::vector<Move>& winning_moves);

}  // namespace cycles::detail
