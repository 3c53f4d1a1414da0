#include "cli/log.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cstdio>

#include "base/text.hpp"

namespace cycles::cli {
namespace {

bool json_lines = false;
std::atomic<bool> bar_drawn = false;  // A row may show its progress while another is printed.

}  // namespace

void log_as_json() { json_lines = true; }
bool logs_json() { return json_lines; }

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
