// Reads a map for Roads: polylines, zig-zags, and sums of both.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/roads.hpp"

namespace cycles::detail::games {

/// The roads of the start are in the order of the input. Throws InputError or LimitError.
Match<Roads> read_roads(std::string_view input, bool partizan, std::vector<std::string>& notes);

}  // namespace cycles::detail::games
