// The line of JSON by which a strategy, a list of rules or a certificate names its board.
#pragma once

#include "base/json.hpp"
#include "cycles/position.hpp"

namespace cycles::detail {

/// Without what is nested deeper than any of them needs. No object if the text is no JSON.
Json parse_board_line(std::string_view text);

/// Throws InputError.
Position position_in_line(std::string_view text);

}  // namespace cycles::detail
