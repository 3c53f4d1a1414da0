// The part of a Result that does not depend on how it was found.
#pragma once

#include "cycles/solve.hpp"

namespace cycles::detail {

Result result_of(const Position& position, Rules rules, bool mover_wins,
                 const std::vector<Move>& winning_moves);

}  // namespace cycles::detail
