#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>
#include <utility>

#include "cycles/errors.hpp"

namespace cycles::detail {
namespace {

/// The index just past the JSON string that opens at `start`.
std::size_t string_end(std::string_view text, std::size_t start) {
  for (std::size_t i = start + 1; i < text.size(); ++i) {
    if (text[i] == '"') return i + 1;
    if (text[i] == '\\') ++i;
  }
  throw InputError(fmt::format("the quote in {} is never closed", printable(text.substr(start))));
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  while (const std::size_t space = leading_space(text)) text.remove_prefix(space);
  for (std::size_t size = 1; size <= std::min<std::size_t>(3, text.size()); ++size) {
    if (leading_space(text.substr(text.size() - size)) == size)
      text.remove_suffix(std::exchange(size, 0));
  }
  return text;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string quoted(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string printable(std::string_view text) {
  const bool plain =
      is_utf8(text) && std::ranges::none_of(text, [](unsigned char c) { return c < ' '; });
  return plain ? std::string(text) : quoted(text);
}

bool is_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) {
    return true;
  }
  return quoted(text) ==
         nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::ignore);
}

std::string tex_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    const bool special = std::string_view("\\{}$&#^_%~<>|\"").find(c) != std::string_view::npos;
    escaped += special ? fmt::format("{{\\ttfamily\\char{}}}", int{c}) : std::string(1, c);
  }
  return escaped;
}

std::string xml_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    const bool special = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    escaped += special ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return escaped;
}

std::size_t leading_space(std::string_view text) {
  if (text.empty() || (text[0] > ' ' && text[0] <= '~')) return 0;
  for (const std::string_view space :
       {" ", "\t", "\r", "\n", "\v", "\f", "\u00a0", "\u202f", "\u3000", "\u200b", "\ufeff"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::vector<std::string_view> split_at(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    pieces.push_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return pieces;
}

std::optional<double> parse_number(std::string_view text) {
  constexpr std::string_view kMinus = "\u2212";
  std::string digits(text.starts_with('+') ? text.substr(1) : text);
  if (digits.starts_with(kMinus)) digits.replace(0, kMinus.size(), "-");
  if (!digits.ends_with(',')) std::ranges::replace(digits, ',', '.');
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  const bool whole = error == std::errc{} && end == digits.data() + digits.size();
  return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::vector<std::string_view> split_words(std::string_view text, bool comments) {
  std::vector<std::string_view> words;
  for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
    if (comments && text.front() == '#') break;
    std::size_t end = 0;
    while (end < text.size() && leading_space(text.substr(end)) == 0) {
      end = text[end] == '"' ? string_end(text, end) : end + 1;
    }
    words.push_back(text.substr(0, end));
    text.remove_prefix(end);
  }
  return words;
}

std::size_t find_unquoted(std::string_view text, std::string_view characters) {
  for (std::size_t i = 0; i < text.size(); i = text[i] == '"' ? string_end(text, i) : i + 1) {
    if (characters.find(text[i]) != std::string_view::npos) return i;
  }
  return std::string_view::npos;
}

std::string parse_name(std::string_view word) {
  if (word.starts_with('"')) {
    const auto parsed = nlohmann::json::parse(word, nullptr, false);
    if (!parsed.is_string()) {
      throw InputError(fmt::format("{} is not a well-formed JSON string", printable(word)));
    }
    return parsed.get<std::string>();
  }
  if (const std::size_t at = word.find_first_of(">:#\""); at != std::string_view::npos) {
    throw InputError(fmt::format("a name that holds '{}' is written as a JSON string: {}", word[at],
                                 quoted(word)));
  }
  return std::string(word);
}

std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> choices) {
  std::optional<std::string_view> best;
  std::size_t least = word.size() < 4 ? 2 : 3;
  for (const std::string_view choice : choices) {
    if (word.size() > choice.size() + least) continue;
    const std::size_t distance = edit_distance(word, choice);
    if (distance < least) {
      least = distance;
      best = choice;
    }
  }
  return best;
}

std::string suggest(std::string_view word, std::span<const std::string_view> choices) {
  if (const auto near = nearest(word, choices)) return fmt::format("did you mean {}?", *near);
  return fmt::format("the choices are {}", fmt::join(choices, ", "));
}

}  // namespace cycles::detail
