// All that goes to standard error, as plain lines or as JSON lines.
#pragma once

#include <string_view>

namespace cycles::cli {

void log_as_json();
bool logs_json();

/// `kind` is "note", "error" or "stopped". It wipes a progress bar first.
void log_line(std::string_view kind, std::string_view message);

/// Draws over the last bar, on a terminal. An empty one wipes it.
void draw_bar(std::string_view bar);

}  // namespace cycles::cli
