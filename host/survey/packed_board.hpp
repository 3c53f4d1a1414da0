// A board as it is sent to another rank. Unlike position_json(), this keeps the numbering of the
// vertices, on which the names of a census's games depend. The drawing is left out.
#pragma once

#include "base/json.hpp"
#include "cycles/position.hpp"

namespace cycles::detail {

Json pack_board(const Board& board);
Board unpack_board(const Json& packed);

Json pack_position(const Position& position);
Position unpack_position(const Json& packed);

}  // namespace cycles::detail
