#include "cli/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "cycles/errors.hpp"
#include "formats/text.hpp"

namespace cycles::cli {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  std::error_code ignored;
  const fs::path probe = fs::exists(path_, ignored) ? path_ : fs::absolute(path_).parent_path();
  const int error = fs::is_directory(path_, ignored)   ? EISDIR
                    : access(probe.c_str(), W_OK) != 0 ? errno
                                                       : 0;
  if (error != 0) {
    throw InputError(fmt::format("{}: {}", detail::printable(path_.string()),
                                 std::generic_category().message(error)));
  }
}

void OutputFile::commit(std::string_view text) const {
  // A link, a device or a pipe must stay what it is.
  const bool in_place =
      fs::exists(fs::symlink_status(path_)) && !fs::is_regular_file(fs::symlink_status(path_));
  const fs::path draft =
      in_place ? path_ : fs::path(fmt::format("{}.{}.tmp", path_.string(), getpid()));
  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  if (!file) {
    const int error = errno;
    std::error_code ignored;
    if (!in_place) fs::remove(draft, ignored);
    throw std::system_error(error, std::generic_category(), detail::printable(path_.string()));
  }
  if (!in_place) fs::rename(draft, path_);
}

}  // namespace cycles::cli
