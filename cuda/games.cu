// The other games on a device. Like blocks.cu, the build compiles this file twice.
#include "games/all.hpp"
#include "sums.hpp"

namespace cycles::detail::CYCLES_BACKEND {

CYCLES_FOR_EACH_GAME(CYCLES_GAME_PASSES)

}  // namespace cycles::detail::CYCLES_BACKEND
