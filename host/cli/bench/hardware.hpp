// Names the machine that a benchmark runs on.
#pragma once

#include "cli/bench/bench.hpp"

namespace cycles::detail {

/// Takes a moment, to measure the bandwidth within the options' memory.
Hardware describe_hardware(const Options& options);

}  // namespace cycles::detail
