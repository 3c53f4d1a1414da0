// What the writers of JSON share.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "cycles/devices.hpp"

namespace cycles::detail {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

inline double to_microseconds(double seconds) { return std::round(seconds * 1e6) / 1e6; }

/// With the version of the program as its last key.
inline std::string one_line(Json json) {
  json["version"] = version();
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace cycles::detail
