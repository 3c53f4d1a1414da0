// One reader for each input format. `source` is already fit to print.
#pragma once

#include <span>
#include <string_view>

#include "cycles/load.hpp"

namespace cycles::detail {

Loaded read_board_file(std::string_view text, std::string_view source);
Loaded read_result_json(std::string_view text, std::string_view source);

struct BuiltInBoard {
  std::string_view name;
  std::string_view text;
};

/// The files of boards/, compiled in so that they work away from the checkout.
std::span<const BuiltInBoard> built_in_boards();

}  // namespace cycles::detail
