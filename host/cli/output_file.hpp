// A file that the user named for a result. It is tried before the work starts, and an old file of
// that name stays whole until the new one is.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace cycles::cli {

class OutputFile {
 public:
  /// Throws InputError if the file cannot be written, or if it is among the inputs or in one of
  /// them. `-` stands for standard input.
  OutputFile(std::filesystem::path path, const std::vector<std::string>& inputs);

  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Drops what was not committed.
  ~OutputFile();

  OutputFile& write(std::string_view text);
  void commit();

 private:
  void check();

  std::filesystem::path path_;
  std::filesystem::path draft_;  ///< Empty if the file is written in place.
  std::ofstream file_;
};

}  // namespace cycles::cli
