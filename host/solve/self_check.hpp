// A trial that a back end passes before `--backend auto` trusts it with a real board.
#pragma once

#include <optional>
#include <string>

#include "cycles/options.hpp"

namespace cycles::detail {

/// Solves small boards by a method, on the back end and on the CPU. Says what went wrong, if they
/// differ or if the back end left some of its work to the CPU.
std::optional<std::string> find_fault(Backend backend, Method method);

}  // namespace cycles::detail
