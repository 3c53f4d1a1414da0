// A file that the user named for a result. It is tried before the work starts, and an old file of
// that name stays whole until the new one is.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace cycles::cli {

/// Hears of each input. Ends the command if an OutputFile would replace it.
void guard_input(const std::filesystem::path& path);

class OutputFile {
 public:
  /// An empty path stands for standard output. Throws InputError if the file cannot be written.
  /// Ends the command if it is an input, a file of saved work that is an input, or another output.
  explicit OutputFile(std::filesystem::path path);

  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Drops what was not committed.
  ~OutputFile();

  void write(std::string_view text);
  void commit(std::string_view last_text = {});

 private:
  void check();

  std::filesystem::path path_;
  std::filesystem::path draft_;  ///< Empty if the file is written in place.
  std::ofstream file_;
};

}  // namespace cycles::cli
