// What the readers of the other games share.
#pragma once

#include "base/portable.hpp"
#include "base/text.hpp"

namespace cycles::detail::games {

/// The pieces between spaces and any of these characters. None is empty.
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators);
/// The pieces between semicolons and line ends. None is empty.
std::vector<std::string_view> lines_of(std::string_view text);

/// Throws InputError, or LimitError above `most`. Either message starts with the place.
u32 read_count(std::string_view word, const std::string& place, u32 most);
/// Reads one count or more, with spaces or commas between. A message calls each count a `noun`.
std::vector<u32> read_counts(std::string_view text, std::string_view noun, u32 most);

}  // namespace cycles::detail::games
