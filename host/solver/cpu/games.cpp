// The other games on the CPU.
#include "games/all.hpp"
#include "solver/cpu/sums.hpp"

namespace cycles::detail::cpu {

CYCLES_FOR_EACH_GAME(CYCLES_GAME_PASSES)

}  // namespace cycles::detail::cpu
