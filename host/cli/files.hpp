// Where a command writes its result.
#pragma once

#include <optional>

#include "cli/output_file.hpp"

namespace cycles::cli {

/// The file that -o names, or standard output.
class Destination {
 public:
  explicit Destination(const std::string& path);

  void write(std::string_view text);
  void finish(std::string_view text);

 private:
  std::optional<OutputFile> file_;
};

}  // namespace cycles::cli
