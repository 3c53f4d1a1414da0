// What the writers of JSON share.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "cycles/devices.hpp"

namespace cycles::detail {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

inline double to_microseconds(double seconds) { return std::round(seconds * 1e6) / 1e6; }

/// On one line, with nothing in it that a terminal would act on.
inline std::string printable_json(const Json& json) {
  return with_unprintables_escaped(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

/// With the version of the program as its last key.
inline std::string one_line(Json json) {
  json["version"] = version();
  return printable_json(json) + '\n';
}

}  // namespace cycles::detail
