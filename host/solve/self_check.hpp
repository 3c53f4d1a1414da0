// A trial that a back end passes before `--backend auto` trusts it with a real board.
#pragma once

#include <optional>
#include <string>

#include "cycles/options.hpp"

namespace cycles::detail {

/// Solves a tiny board on the back end and on the CPU, and says how they differ, if they do.
std::optional<std::string> find_fault(Backend backend);

}  // namespace cycles::detail
