// A dot plot of the times, with one line for each board. Times span many decades, so bars would
// lie.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "cli/bench/bench.hpp"
#include "cycles/units.hpp"

namespace cycles {
namespace {

using detail::xml_escaped;

constexpr double kLeft = 170;
constexpr double kWidth = 620;
constexpr double kTop = 70;
constexpr double kLine = 30;

/// Colour tells the back end and shape the method. The colours stay apart for the colour-blind.
std::string marker(const BenchRow& row, double x, double y, std::string_view title) {
  constexpr std::array kColours{"", "#0072b2", "#009e73", "#d55e00"};
  const char* const colour = kColours.at(static_cast<std::size_t>(row.backend));
  const bool hollow = row.backend != Backend::cpu && row.retrograde == Retrograde::host;
  constexpr std::array kShapes{"m0 -10v20", "m0 -5l5 5l-5 5l-5 -5z", "m0 -5l5 9h-10z",
                               "m-4 -4h8v8h-8z"};
  const char* const shape = kShapes[static_cast<std::size_t>(row.method) % kShapes.size()];
  return fmt::format(
      R"(<path d="M{:.1f} {:.1f}{}" stroke="{}" stroke-width="1.5" fill="{}"><title>{}</title></path>)"
      "\n",
      x, y, shape, colour, hollow ? "white" : colour, xml_escaped(title));
}

std::string label(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)"
                     "\n",
                     x, y, anchor, xml_escaped(text));
}

std::string series_of(const BenchRow& row) {
  const bool split = row.backend != Backend::cpu && row.retrograde == Retrograde::host;
  return fmt::format("{} on {}{}", name_of(row.method), name_of(row.backend),
                     split ? ", host retrograde" : "");
}

}  // namespace

std::string bench_svg(const BenchReport& report) {
  const Hardware& hardware = report.hardware;
  std::vector<BenchRow> rows = report.rows;
  std::erase_if(
      rows, [&](const BenchRow& row) { return !row.timing || row.threads != hardware.threads; });
  const auto decade = [](const BenchRow& row) {
    return std::log10(std::max(row.timing->seconds, 1e-6));
  };
  const int low =
      rows.empty() ? 0 : static_cast<int>(std::floor(decade(std::ranges::min(rows, {}, decade))));
  const int high =
      rows.empty() ? 1
                   : static_cast<int>(std::floor(decade(std::ranges::max(rows, {}, decade)))) + 1;
  const auto x_of = [&](double decades) { return kLeft + kWidth * (decades - low) / (high - low); };

  std::string dots;
  std::vector<const BenchRow*> legend;
  double y = kTop - kLine / 2;
  for (const BenchRow& row : rows) {
    if (&row == rows.data() || row.board != (&row - 1)->board) {
      y += kLine;
      dots += fmt::format(R"(<path d="M{} {}h{}" stroke="#eee"/>)", kLeft, y, kWidth);
      dots +=
          label(kLeft - 12, y + 4, "end", fmt::format("{} ({})", row.board, row.markable_edges));
    }
    const std::string series = series_of(row);
    dots += marker(row, x_of(decade(row)), y, series + ": " + format_seconds(row.timing->seconds));
    if (std::ranges::none_of(legend,
                             [&](const BenchRow* known) { return series_of(*known) == series; }))
      legend.push_back(&row);
  }

  const double bottom = y + kLine / 2;
  std::string frame =
      label(20, 24, "start",
            fmt::format("Time to {} under {} rules, by board (markable edges)",
                        report.winner_only ? "the winner" : "the nimber", name_of(report.rules)));
  frame +=
      label(20, 44, "start",
            fmt::format("{}, {}; {}", hardware.cpu, detail::counted(hardware.threads, "thread"),
                        hardware.gpu.value_or("no GPU")));
  for (int tick = low; tick <= high; ++tick) {
    frame += fmt::format(R"(<path d="M{:.1f} {}V{}" stroke="#ccc"/>)", x_of(tick), kTop, bottom);
    frame += label(x_of(tick), bottom + 16, "middle",
                   tick < 0 ? fmt::format("{:g} ms", std::pow(10, tick + 3))
                            : fmt::format("{:g} s", std::pow(10, tick)));
  }
  y = bottom + 22;
  for (std::size_t i = 0; i < legend.size(); ++i) {
    const double x = 30 + 270.0 * static_cast<double>(i % 3);
    y += i % 3 == 0 ? 24 : 0;
    frame += marker(*legend[i], x, y, series_of(*legend[i])) +
             label(x + 12, y + 4, "start", series_of(*legend[i]));
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="12">)"
      "\n"
      R"(<rect width="100%" height="100%" fill="white"/>)"
      "\n{2}{3}</svg>\n",
      kLeft + kWidth + 40, y + 20, frame, dots);
}

}  // namespace cycles
