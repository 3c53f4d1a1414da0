// A result as a JSON value, for those who add keys to it.
#pragma once

#include "base/json.hpp"
#include "cycles/solve.hpp"

namespace cycles::detail {

Json result_object(const Position& position, const Result& result);

}  // namespace cycles::detail
