#include "cycles/units.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <span>

#include "cycles/errors.hpp"
#include "formats/text.hpp"

namespace cycles {
namespace {

struct Scale {
  double size;
  std::string_view name;
};

/// About three digits, in the largest unit that the value reaches.
std::string scaled(double value, std::span<const Scale> scales) {
  Scale unit = scales.front();
  for (const Scale& scale : scales) {
    if (value >= scale.size) unit = scale;
  }
  const double number = value / unit.size;
  if (number >= 1e6) return fmt::format("{:.0e}{}", number, unit.name);
  const bool whole = number >= 100 || number == std::floor(number);
  return fmt::format("{:.{}f}{}", number, whole ? 0 : number >= 10 ? 1 : 2, unit.name);
}

}  // namespace

std::uint64_t parse_bytes(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string suffix =
      detail::lower_case(detail::trimmed(text.substr(static_cast<std::size_t>(end - text.data()))));
  bool known = suffix.empty() || suffix == "b";
  double unit = 1;
  for (const std::string letter : {"k", "m", "g", "t"}) {
    unit *= 1024;
    if (suffix == letter || suffix == letter + "b" || suffix == letter + "ib") {
      number *= unit;
      known = true;
    }
  }
  if (error != std::errc{} || !known || !(number >= 1) || number > 0x1p62) {
    throw InputError(fmt::format("{} is not a size such as 500M or 8G", detail::quoted(text)));
  }
  return static_cast<std::uint64_t>(number);
}

std::string format_bytes(double bytes) {
  static constexpr std::array<Scale, 6> kScales{{{1, " B"},
                                                 {0x1p10, " KiB"},
                                                 {0x1p20, " MiB"},
                                                 {0x1p30, " GiB"},
                                                 {0x1p40, " TiB"},
                                                 {0x1p50, " PiB"}}};
  return scaled(bytes, kScales);
}

std::string format_count(double count) {
  static constexpr std::array<Scale, 4> kScales{
      {{1, ""}, {1e6, " million"}, {1e9, " billion"}, {1e12, " trillion"}}};
  return count < 1e6 ? fmt::format("{:.0f}", count) : scaled(count, kScales);
}

std::string format_seconds(double seconds) {
  static constexpr std::array<Scale, 6> kScales{{{1e-3, " ms"},
                                                 {1, " s"},
                                                 {60, " min"},
                                                 {3600, " h"},
                                                 {86400, " days"},
                                                 {31557600, " years"}}};
  return scaled(seconds, kScales);
}

}  // namespace cycles
