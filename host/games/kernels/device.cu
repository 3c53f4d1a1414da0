// The other games on a device.
#include "games/all.hpp"
#include "sums.hpp"

namespace cycles::detail::CYCLES_BACKEND {

CYCLES_FOR_EACH_GAME(CYCLES_GAME_PASSES)

}  // namespace cycles::detail::CYCLES_BACKEND
