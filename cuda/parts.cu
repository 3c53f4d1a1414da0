// The Game of Cycles by parts on a device.
#include "methods/parts/game.hpp"
#include "sums.hpp"

namespace cycles::detail::CYCLES_BACKEND {

#define CYCLES_INSTANTIATE(Key) \
  template LevelMethod<Key> sum_passes(const CyclesParts<Key>&, Context&);
CYCLES_FOR_EACH_KEY(CYCLES_INSTANTIATE)

}  // namespace cycles::detail::CYCLES_BACKEND
