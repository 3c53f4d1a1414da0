// The column player's side of a zero-sum game, by the simplex method in exact arithmetic.
#pragma once

#include <vector>

#include "games/fraction.hpp"

namespace cycles::detail::games {

using Payoffs = std::vector<std::vector<Fraction>>;

struct Mixture {
  Fraction value;  ///< The most that the mixture pays against any row.
  std::vector<Fraction> weights;
  bool unique = false;
};

Mixture best_columns(const Payoffs& payoffs);

}  // namespace cycles::detail::games
