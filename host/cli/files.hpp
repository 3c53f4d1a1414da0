// The small files that a command reads whole, and where it writes.
#pragma once

#include <optional>

#include "cli/output_file.hpp"

namespace cycles::cli {

/// The file that -o names, or standard output.
class Destination {
 public:
  Destination(const std::string& path, const std::vector<std::string>& inputs);

  void write(std::string_view text);
  void finish(std::string_view text);

 private:
  std::optional<OutputFile> file_;
};

/// `-` is standard input.
std::string read_text(const std::string& path);

}  // namespace cycles::cli
