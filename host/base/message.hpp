// Messages that name options. The library writes an option as `memory`, or with a value as
// `method = parts`, by its name in the public headers. A front end may call it something else.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace cycles::detail {

/// The value may be empty.
using OptionNamer = std::string (*)(std::string_view name, std::string_view value);

/// For the whole process. Call it before anything else runs.
void name_options_with(OptionNamer namer);

std::string with_options_named(std::string_view text);

/// As fmt::format. Options are named before the arguments go in, so a user's text stays as it is.
template <class... Arguments>
std::string message(fmt::format_string<const Arguments&...> text, const Arguments&... arguments) {
  const fmt::string_view view = text;
  return fmt::format(fmt::runtime(with_options_named({view.data(), view.size()})), arguments...);
}

}  // namespace cycles::detail
