// Lin's constructions, as the options of a command name them.
#pragma once

#include "cycles/load.hpp"

namespace cycles::detail {

/// With the rogue edges and the folds that the options ask for. Throws InputError.
Board constructed(Board board, const LoadOptions& options);

}  // namespace cycles::detail
