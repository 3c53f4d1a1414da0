// A position as JSON, by vertex names.
#pragma once

#include <vector>

#include "cycles/position.hpp"
#include "formats/json.hpp"
#include "input/sketch.hpp"

namespace cycles::detail {

Json moves_json(const Board& board, const std::vector<Move>& moves);

/// Everything that says which game this is.
Json position_json(const Position& position);
/// The same, and its drawing.
Json drawn_position_json(const Position& position);

/// Reads those back. Throws InputError.
Sketch sketch_from_json(const Json& object);

}  // namespace cycles::detail
