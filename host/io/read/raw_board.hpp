// A board as a reader leaves it, before its cells are worked out.
#pragma once

#include "base/at_place.hpp"
#include "board/plane/faces.hpp"
#include "cycles/load.hpp"

namespace cycles::detail {

struct RawBoard {
  Board board;
  bool cells_listed = false;  ///< The board's cells are all there are, even if they are none.
  bool check_cells = false;   ///< A person typed them, so they may hold a slip.
  std::optional<RotationSystem> rotation;
  std::vector<Move> arrows;
  std::vector<std::string> arrow_places;  ///< If there are any, one for each arrow.
  std::vector<std::string> notes;
  std::optional<StoreInfo> store;
};

/// The one game of a raw board, or all of them. `place` starts its notes and errors.
std::vector<Loaded> complete(RawBoard raw, const std::string& place, const LoadOptions& options);

}  // namespace cycles::detail
