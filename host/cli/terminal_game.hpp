// `cycles play` in a terminal.
#pragma once

#include <optional>

#include "cycles/rule_list.hpp"

namespace cycles::cli {

/// Reads the user's moves from standard input. With no `side`, the user plays both. With a `list`,
/// that gives its player's moves and hints.
void play_in_terminal(const Position& start, std::optional<Player> side,
                      const std::optional<RuleList>& list, const Options& options);

}  // namespace cycles::cli
