#include "base/json.hpp"

namespace cycles::detail {

Json rounded(Json object) {
  for (const auto& [key, value] : object.items()) {
    if (value.is_number_float())
      value = key.ends_with("seconds") ? Json(to_microseconds(value))
                                       : Json(std::round(value.get<double>()));
  }
  return object;
}

std::string printable_json(const Json& json) {
  return with_unprintables_escaped(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::string one_line(Json json) {
  json["version"] = version();
  return printable_json(json) + '\n';
}

}  // namespace cycles::detail
