#include "cli/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include "cycles/units.hpp"

namespace cycles::cli {
namespace {

double fraction(const Progress& progress) {
  return static_cast<double>(progress.done) / std::max(1.0, static_cast<double>(progress.total));
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

}  // namespace

std::string describe_progress(const Progress& progress, double seconds_in_phase) {
  const double rate = static_cast<double>(progress.done) / std::max(seconds_in_phase, 1e-6);
  const double left = static_cast<double>(progress.total - progress.done) / std::max(rate, 1.0);
  return fmt::format("{} level {}/{}, {:.0f}%, {}/s, {}, {} left",
                     progress.phase == Phase::forward ? "forward" : "backward", progress.level,
                     progress.levels - 1, 100 * fraction(progress), format_count(rate),
                     format_bytes(progress.bytes), format_seconds(std::max(1.0, left)));
}

ProgressMeter::ProgressMeter()
    : terminal_(isatty(STDERR_FILENO) == 1), next_report_(terminal_ ? 0.5 : 5) {}

ProgressMeter::~ProgressMeter() {
  if (drawn_) std::fputs("\r\033[K", stderr);
}

void ProgressMeter::update(const Progress& progress) {
  if (progress.phase != last_.phase || progress.done < last_.done) in_phase_.lap();
  last_ = progress;
  const double now = since_start_.seconds();
  if (now < next_report_ || in_phase_.seconds() < 0.1) return;
  std::string line = describe_progress(progress, in_phase_.seconds());
  if (terminal_) {
    constexpr double kBar = 12;
    const std::string filled(static_cast<std::size_t>(kBar * fraction(progress)), '#');
    line =
        "\r" + fmt::format("[{:<12}] {}", filled, line).substr(0, terminal_width() - 1) + "\033[K";
    drawn_ = true;
  } else {
    line = fmt::format("cycles: after {}: {}\n", format_seconds(now), line);
  }
  std::fputs(line.c_str(), stderr);
  // A log of a day's run should still be short.
  next_report_ = now + (terminal_ ? 0.1 : std::clamp(now / 4, 5.0, 600.0));
}

}  // namespace cycles::cli
