// The other games on the CPU.
#include "cpu/sums.hpp"
#include "games/all.hpp"

namespace cycles::detail::cpu {

CYCLES_FOR_EACH_GAME(CYCLES_GAME_PASSES)

}  // namespace cycles::detail::cpu
