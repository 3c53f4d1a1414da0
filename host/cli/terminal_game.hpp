// `cycles play` in a terminal.
#pragma once

#include <optional>

#include "cycles/options.hpp"
#include "cycles/position.hpp"

namespace cycles::cli {

/// Reads the user's moves from standard input. With no `side`, the user plays both.
void play_in_terminal(const Position& start, std::optional<Player> side, const Options& options);

}  // namespace cycles::cli
