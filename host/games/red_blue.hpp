// Red-Blue Hackenbush in normal play. Each part is a number, and numbers add as nimbers do.
#pragma once

#include "games/hackenbush.hpp"
#include "games/solve_match.hpp"

namespace cycles::detail::games {

GameResult solve_red_blue(const Match<Hackenbush>& match, Context& context,
                          const NameMove<u64>& name);

}  // namespace cycles::detail::games
