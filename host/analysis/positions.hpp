// Goes through the markings that legal play reaches.
#pragma once

#include <functional>

#include "analysis/plays.hpp"

namespace cycles::detail {

/// Calls `visit(state, whether a cell is complete)` on those with this many more arrows.
void for_each_state(const Plays& plays, unsigned least, unsigned most,
                    const std::function<void(Plays::Key, bool)>& visit);

}  // namespace cycles::detail
