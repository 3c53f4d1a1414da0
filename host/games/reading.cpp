#include "games/reading.hpp"

#include <fmt/format.h>

#include <charconv>

#include "cycles/errors.hpp"

namespace cycles::detail::games {
namespace {

std::vector<std::string_view> pieces_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces = split_at(text, separators);
  std::erase(pieces, std::string_view{});
  return pieces;
}

}  // namespace

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  return pieces_of(text, std::string(separators) + " \t\r\n");
}

std::vector<std::string_view> lines_of(std::string_view text) { return pieces_of(text, ";\n"); }

u32 read_count(std::string_view word, const std::string& place, u32 most) {
  u32 count = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), count);
  if (error == std::errc::invalid_argument || end != word.data() + word.size())
    throw InputError(
        fmt::format("{}: {} is no whole number from 0 up", place, detail::quoted(word)));
  if (error != std::errc{} || count > most)
    throw LimitError(fmt::format("{}: {} is over the limit of {}", place, word, most));
  return count;
}

std::vector<u32> read_counts(std::string_view text, std::string_view noun, u32 most) {
  std::vector<u32> counts;
  for (const std::string_view word : words_of(text, ","))
    counts.push_back(read_count(word, fmt::format("{} {}", noun, counts.size() + 1), most));
  if (counts.empty()) throw InputError(fmt::format("there is no {}", noun));
  return counts;
}

}  // namespace cycles::detail::games
