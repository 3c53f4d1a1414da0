// A position as JSON, by vertex names.
#pragma once

#include <vector>

#include "cycles/position.hpp"
#include "formats/json.hpp"

namespace cycles::detail {

Json moves_json(const Board& board, const std::vector<Move>& moves);

/// Everything that says which game this is.
Json position_json(const Position& position);
/// The same, and its drawing.
Json drawn_position_json(const Position& position);

/// `source` names a board that has no name. Throws InputError.
Position position_from_json(const Json& object, std::string_view source);

}  // namespace cycles::detail
