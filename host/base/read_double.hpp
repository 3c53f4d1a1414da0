// std::from_chars for a double, which Emscripten's standard library lacks.
#pragma once

#include <charconv>
#include <string_view>

#ifdef __EMSCRIPTEN__
#include <fast_float/fast_float.h>
#endif

namespace cycles::detail {

inline auto read_double(std::string_view text, double& value) {
#ifdef __EMSCRIPTEN__
  return fast_float::from_chars(text.data(), text.data() + text.size(), value);
#else
  return std::from_chars(text.data(), text.data() + text.size(), value);
#endif
}

}  // namespace cycles::detail
