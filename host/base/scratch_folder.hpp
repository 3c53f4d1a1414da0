// A folder under TMPDIR that goes with this object.
#pragma once

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/file.hpp"

namespace cycles::detail {

class ScratchFolder {
 public:
  ScratchFolder() : path_(fs::temp_directory_path() / "cycles-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), path_);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] fs::path path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace cycles::detail
