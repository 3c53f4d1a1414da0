// The results of the other games as JSON, and that JSON as text.
#pragma once

#include "cycles/games.hpp"
#include "report/rows.hpp"

namespace cycles::detail::games {

Json result_json(const GameRequest& request, const GameResult& result);
Json result_json(const MatrixResult& result);

/// Of both sides, on one line.
std::string winning_moves_text(const Json& row);

/// The full report on a row that has `game` and `input` besides the keys above.
std::string report_text(const Json& row);

}  // namespace cycles::detail::games
