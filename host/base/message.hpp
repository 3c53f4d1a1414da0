// Messages that name options. The library writes an option as `memory`, or with a value as
// `method = parts`, by its name in the public headers. A front end may call it something else.
#pragma once

#include <fmt/format.h>

#include <concepts>
#include <string>
#include <string_view>

#include "cycles/errors.hpp"

namespace cycles::detail {

/// The value may be empty.
using OptionNamer = std::string (*)(std::string_view name, std::string_view value);

/// The namer of the command, and of the page: the flag that stands for an option.
std::string flag_for(std::string_view option, std::string_view value);

/// For the whole process. Call it before anything else runs.
void name_options_with(OptionNamer namer);

std::string with_options_named(std::string_view text);

/// As fmt::format. Options are named before the arguments go in, so a user's text stays as it is.
template <class... Arguments>
std::string message(fmt::format_string<const Arguments&...> text, const Arguments&... arguments) {
  const fmt::string_view view = text;
  return fmt::format(fmt::runtime(with_options_named({view.data(), view.size()})), arguments...);
}

// Says where an error was found.

/// Calls `work`, and puts `place()` in front of its errors.
template <class Work, std::invocable Place>
auto at_place(Place place, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(place() + ": " + error.what());
  } catch (const LimitError& error) {
    throw LimitError(place() + ": " + error.what());
  }
}

template <class Work>
auto at_place(const std::string& place, Work work) {
  return at_place([&] { return place; }, work);
}

}  // namespace cycles::detail
