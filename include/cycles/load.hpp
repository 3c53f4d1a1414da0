// From whatever a user names as a board to a position.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cycles/position.hpp"
#include "cycles/store.hpp"

namespace cycles {

struct Loaded {
  Position position;
  std::vector<std::string> notes;  ///< Things that are allowed but may be slips.
  std::optional<StoreInfo> store = std::nullopt;
};

/// Reads a `.board` file or a JSON result. `source` stands for the text in messages, and names
/// the board if the text does not. Throws InputError.
Loaded read_board(std::string_view text, std::string_view source);

/// Takes `-` for standard input, a file, a store, a built-in name or a family spec, in that order.
Loaded load_board(const std::string& argument);

std::vector<std::string_view> built_in_names();

}  // namespace cycles
