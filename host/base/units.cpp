#include "cycles/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "base/read_double.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"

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
  const auto [end, error] = detail::read_double(text, number);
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

double parse_seconds(std::string_view text) {
  static constexpr std::array<Scale, 7> kUnits{
      {{1, ""}, {1e-3, "ms"}, {1, "s"}, {60, "m"}, {60, "min"}, {3600, "h"}, {86400, "d"}}};
  std::string_view rest = text;
  const auto number = [&] {
    double value = -1;
    rest.remove_prefix(
        static_cast<std::size_t>(detail::read_double(rest, value).ptr - rest.data()));
    return value >= 0 && value < 1e12 ? value : std::nan("");
  };
  const auto skip = [&](char c) { return rest.starts_with(c) && (rest.remove_prefix(1), true); };
  double seconds = number();
  if (std::ranges::count(text, ':') == 2) {
    if (skip('-')) seconds = 24 * seconds + number();
    while (skip(':')) seconds = 60 * seconds + number();
    if (!rest.empty()) seconds = std::nan("");
  } else {
    const auto unit =
        std::ranges::find(kUnits, detail::lower_case(detail::trimmed(rest)), &Scale::name);
    seconds *= unit != kUnits.end() ? unit->size : std::nan("");
  }
  if (std::isnan(seconds)) {
    throw InputError(
        fmt::format("{} is not a time such as 90s, 15m, 1.5h or 1:30:00", detail::quoted(text)));
  }
  return seconds;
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
