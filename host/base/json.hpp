// What the writers of JSON share.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "cycles/choices.hpp"
#include "cycles/devices.hpp"
#include "cycles/errors.hpp"

/// A choice is written by its name.
template <class Enum>
  requires(!cycles::kNames<Enum>.empty())
struct nlohmann::adl_serializer<Enum, void> {
  static void to_json(ordered_json& json, Enum value) { json = cycles::name_of(value); }
  static void from_json(const ordered_json& json, Enum& value) {
    const auto& names = cycles::kNames<Enum>;
    const auto found = std::ranges::find(names, json.get_ref<const std::string&>());
    if (found == names.end())
      throw cycles::InputError(json.dump() + " is unknown; use a newer cycles");
    value = static_cast<Enum>(found - names.begin());
  }
};

/// A value that is absent is written as null.
template <class T>
  requires(!std::same_as<T, nlohmann::ordered_json>)
struct nlohmann::adl_serializer<std::optional<T>, void> {
  static void to_json(ordered_json& json, const std::optional<T>& value) {
    json = value ? ordered_json(*value) : ordered_json();
  }
  static void from_json(const ordered_json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional<T>(json.get<T>());
  }
};

/// Makes a struct an object with these keys. A key that is missing leaves its member as it is.
#define CYCLES_JSON_FIELDS(Type, ...)                                                       \
  [[maybe_unused]] inline void to_json(nlohmann::ordered_json& json, const Type& value) {   \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(CYCLES_WRITE_FIELD, __VA_ARGS__))              \
  }                                                                                         \
  [[maybe_unused]] inline void from_json(const nlohmann::ordered_json& json, Type& value) { \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(CYCLES_READ_FIELD, __VA_ARGS__))               \
  }
#define CYCLES_WRITE_FIELD(name) json[#name] = value.name;
#define CYCLES_READ_FIELD(name) \
  if (const auto found = json.find(#name); found != json.end()) found->get_to(value.name);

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
