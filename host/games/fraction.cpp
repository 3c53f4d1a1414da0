#include "games/fraction.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail::games {

Fraction read_fraction(std::string_view word, const std::string& place) {
  const auto fail = [&](const char* cause) {
    return InputError(fmt::format("{}: {} {}", place, detail::quoted(word), cause));
  };
  // Boost would read a leading 0 as octal.
  const auto whole = [&](std::string_view digits) {
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos)
      throw fail("is no number such as -3, 1/3 or 0.25");
    Integer value = 0;
    for (const char digit : digits) value = 10 * value + (digit - '0');
    return Fraction(value);
  };
  constexpr std::string_view kMinusSign = "−";
  const bool negative = word.starts_with('-') || word.starts_with(kMinusSign);
  const std::string_view rest = word.substr(word.starts_with(kMinusSign)        ? kMinusSign.size()
                                            : negative || word.starts_with('+') ? 1
                                                                                : 0);
  const std::size_t mark = rest.find_first_of("./");
  const std::string head(rest.substr(0, mark));
  const std::string tail(mark == std::string_view::npos ? "" : rest.substr(mark + 1));
  const bool ratio = mark != std::string_view::npos && rest[mark] == '/';
  const Fraction numerator = whole(ratio ? head : head + tail);
  const Fraction denominator = whole(ratio ? tail : '1' + std::string(tail.size(), '0'));
  if (denominator == 0) throw fail("divides by zero");
  return (negative ? -numerator : numerator) / denominator;
}

}  // namespace cycles::detail::games
