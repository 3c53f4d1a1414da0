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

/// Reads each of these members of `value` from the key of its name, if the object has that key.
#define CYCLES_READ_FIELDS(object, value, ...)                                \
  [&from = (object), &to = (value)] {                                         \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(CYCLES_READ_FIELD, __VA_ARGS__)) \
  }()
#define CYCLES_READ_FIELD(name) \
  if (const auto found = from.find(#name); found != from.end()) found->get_to(to.name);

/// An object that has each of these members of `value` under the key of its name.
#define CYCLES_FIELDS(value, ...)                                                         \
  [&from = (value)] {                                                                     \
    nlohmann::ordered_json to;                                                            \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(CYCLES_WRITE_FIELD, __VA_ARGS__)) return to; \
  }()
#define CYCLES_WRITE_FIELD(name) to[#name] = from.name;

/// Makes a struct convert to such an object, and back.
#define CYCLES_JSON_FIELDS(Type, ...)                                      \
  inline void to_json(nlohmann::ordered_json& json, const Type& value) {   \
    json = CYCLES_FIELDS(value, __VA_ARGS__);                              \
  }                                                                        \
  inline void from_json(const nlohmann::ordered_json& json, Type& value) { \
    CYCLES_READ_FIELDS(json, value, __VA_ARGS__);                          \
  }

namespace cycles::detail {

using Json = nlohmann::ordered_json;

inline double to_microseconds(double seconds) { return std::round(seconds * 1e6) / 1e6; }

/// Times are given to the microsecond, and other fractions as whole numbers.
Json rounded(Json object);
/// On one line, with nothing in it that a terminal would act on.
std::string printable_json(const Json& json);
/// With the version of the program as its last key.
std::string one_line(Json json);

}  // namespace cycles::detail
