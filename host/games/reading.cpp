#include "games/reading.hpp"

#include <fmt/format.h>

#include "cycles/errors.hpp"

namespace cycles::detail::games {

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  return pieces_of(text, std::string(separators) + " \t\r\n");
}

std::vector<std::string_view> lines_of(std::string_view text) { return pieces_of(text, ";\n"); }

u32 read_count(std::string_view word, const std::string& place, u32 most) {
  if (word.empty() || word.find_first_not_of("0123456789") != std::string_view::npos)
    throw InputError(
        fmt::format("{}: {} is no whole number from 0 up", place, detail::quoted(word)));
  const std::size_t count = parse_count(word).value_or(SIZE_MAX);
  if (count > most)
    throw LimitError(fmt::format("{}: {} is over the limit of {}", place, word, most));
  return static_cast<u32>(count);
}

std::vector<u32> read_counts(std::string_view text, std::string_view noun, u32 most) {
  std::vector<u32> counts;
  for (const std::string_view word : words_of(text, ","))
    counts.push_back(read_count(word, fmt::format("{} {}", noun, counts.size() + 1), most));
  if (counts.empty()) throw InputError(fmt::format("there is no {}", noun));
  return counts;
}

}  // namespace cycles::detail::games
