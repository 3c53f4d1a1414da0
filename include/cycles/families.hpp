// Boards made from a short spec, such as `grid:2x3`, each with its usual drawing.
#pragma once

#include <span>
#include <string_view>

#include "cycles/board.hpp"

namespace cycles {

struct Family {
  std::string_view name;
  std::string_view parameters;  ///< The sizes as a user writes them, such as `RxC`.
  std::string_view summary;
  std::string_view example;  ///< The sizes of a small member, such as `2x3`.
};

std::span<const Family> families();

/// Throws InputError for a bad spec, and LimitError for a board past Board::kMaxSize.
Board make_family(std::string_view spec);

}  // namespace cycles
