// A file that the user named for a result. It is tried before the work starts, and an old file of
// that name stays whole until the new one is.
#pragma once

#include <filesystem>
#include <string_view>

namespace cycles::cli {

class OutputFile {
 public:
  /// Throws InputError if the file cannot be written.
  explicit OutputFile(std::filesystem::path path);

  void commit(std::string_view text) const;

 private:
  std::filesystem::path path_;
};

}  // namespace cycles::cli
