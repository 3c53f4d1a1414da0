// A board as a reader leaves it, before its cells are worked out.
#pragma once

#include "cycles/errors.hpp"
#include "cycles/load.hpp"
#include "plane/faces.hpp"

namespace cycles::detail {

struct Sketch {
  Board board;
  bool cells_listed = false;  ///< The board's cells are all there are, even if they are none.
  bool check_cells = false;   ///< A person typed them, so they may hold a slip.
  std::optional<RotationSystem> rotation;
  std::vector<Move> arrows;
  std::vector<std::string> arrow_places;  ///< If there are any, one for each arrow.
  std::vector<std::string> notes;
  std::optional<StoreInfo> store;
};

/// The one game of a sketch, or all of them. `place` starts its notes and errors.
std::vector<Loaded> complete(Sketch sketch, const std::string& place, const LoadOptions& options);

/// Calls `work`, and puts the place in front of its errors.
template <class Work, class Place>
auto at_place(Place place, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(place() + ": " + error.what());
  } catch (const LimitError& error) {
    throw LimitError(place() + ": " + error.what());
  }
}

}  // namespace cycles::detail
