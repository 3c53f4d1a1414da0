#include "cli/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.hpp"
#include "cycles/units.hpp"

namespace cycles::cli {
namespace {

double fraction(const Progress& progress) {
  return static_cast<double>(progress.done) / std::max(1.0, static_cast<double>(progress.total));
}

std::string progress_json(const Progress& progress, double seconds) {
  return fmt::format(
      R"({{"event":"progress","seconds":{:.3f},"phase":"{}","level":{},"levels":{},"done":{},)"
      R"("total":{},"bytes":{},"disk_bytes":{},"saves":{}}})"
      "\n",
      seconds, progress.phase == Phase::forward ? "forward" : "backward", progress.level,
      progress.levels, progress.done, progress.total, progress.bytes, progress.disk_bytes,
      progress.saves);
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

bool json_lines = false;
std::atomic<bool> bar_drawn = false;  // A row may show its progress while another is printed.

/// "backward level 7/19, 41%, 1.20 million/s, 1.50 GiB, 12 s left"
std::string describe_progress(const Progress& progress, double seconds_in_phase) {
  const double rate = static_cast<double>(progress.done) / std::max(seconds_in_phase, 1e-6);
  const double left = static_cast<double>(progress.total - progress.done) / std::max(rate, 1.0);
  return fmt::format("{} level {}/{}, {:.0f}%, {}/s, {}, {} left",
                     progress.phase == Phase::forward ? "forward" : "backward", progress.level,
                     progress.levels - 1, 100 * fraction(progress), format_count(rate),
                     format_bytes(progress.bytes), format_seconds(std::max(1.0, left)));
}

}  // namespace

ProgressMeter::ProgressMeter()
    : terminal_(isatty(STDERR_FILENO) == 1 && !json_lines),
      next_report_(json_lines  ? 0
                   : terminal_ ? 0.5
                               : 5) {}

void ProgressMeter::update(const Progress& progress) {
  const bool new_phase = progress.phase != last_.phase || progress.done < last_.done;
  const bool saved = progress.saves != last_.saves;
  if (new_phase) in_phase_.lap();
  last_ = progress;
  const double now = since_start_.seconds();
  if (json_lines) {
    if (now < next_report_ && !new_phase && !saved) return;
    std::fputs(progress_json(progress, now).c_str(), stderr);
  } else {
    if (now < next_report_ || in_phase_.seconds() < 0.1) return;
    const std::string line = describe_progress(progress, in_phase_.seconds());
    constexpr double kBar = 12;
    const std::string filled(static_cast<std::size_t>(kBar * fraction(progress)), '#');
    if (terminal_) {
      draw_bar(fmt::format("[{:<12}] {}", filled, line).substr(0, terminal_width() - 1));
    } else {
      std::fputs(fmt::format("cycles: after {}: {}\n", format_seconds(now), line).c_str(), stderr);
    }
  }
  next_report_ = now + (terminal_ ? 0.1 : report_interval(now));
}

void SearchMeter::show(const std::function<std::string()>& line) {
  static const bool terminal = isatty(STDERR_FILENO) == 1 && !json_lines;
  const double now = since_start_.seconds();
  if (now < last_report_ + (terminal ? 0.5 : report_interval(last_report_))) return;
  last_report_ = now;
  terminal ? draw_bar(line().substr(0, terminal_width() - 1)) : log_line("note", line());
}

void SearchMeter::update(const SearchProgress& progress) {
  show([&] {
    std::string line = fmt::format("{:.0f}% of the search done", 100 * progress.share_done);
    if (progress.fewest_rules)
      line +=
          fmt::format("; the best list has {} rules, and Ctrl-C takes it", *progress.fewest_rules);
    return line;
  });
}

void SearchMeter::update(const ProofProgress& progress) {
  show([&] {
    if (progress.cases == 0) return "working on " + progress.working_on;
    return fmt::format("{} of {} cases tried; working on {}", progress.cases_done, progress.cases,
                       progress.working_on);
  });
}

void log_as_json() { json_lines = true; }

void log_line(std::string_view kind, std::string_view message) {
  draw_bar({});
  const std::string line = json_lines ? fmt::format("{{\"event\":\"{}\",\"message\":{}}}\n", kind,
                                                    detail::quoted(message))
                           : kind == "stopped" ? fmt::format("cycles: {}\n", message)
                                               : fmt::format("cycles: {}: {}\n", kind, message);
  std::fputs(line.c_str(), stderr);
}

void draw_bar(std::string_view bar) {
  if (bar_drawn.exchange(!bar.empty()) || !bar.empty())
    std::fputs(fmt::format("\r{}\033[K", bar).c_str(), stderr);
}

}  // namespace cycles::cli
