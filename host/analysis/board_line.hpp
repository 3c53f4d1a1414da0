// The line of JSON by which a strategy, a list of rules or a certificate names its board.
#pragma once

#include "board/position_json.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail {

/// Parses the line, and drops what is nested too deep. Bad JSON gives a value that is no object.
inline Json parse_board_line(std::string_view text) {
  const auto shallow = [](int depth, Json::parse_event_t, const Json&) { return depth < 10; };
  return Json::parse(text, shallow, false);
}

/// Throws InputError.
inline Position position_in_line(std::string_view text) {
  const Json json = parse_board_line(text);
  if (!json.is_object() || !json.contains("cells")) throw InputError("the board is not whole");
  return position_from_json(json);
}

}  // namespace cycles::detail
