#include "cli/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "cycles/errors.hpp"

namespace cycles::cli {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path, const std::vector<std::string>& inputs)
    : path_(std::move(path)) {
  std::error_code ignored;
  for (const std::string& input : inputs) {
    // A store keeps its files one folder down.
    const fs::path folder = fs::canonical(path_, ignored).parent_path().parent_path();
    if (fs::is_regular_file(path_, ignored) &&
        (fs::equivalent(path_, input == "-" ? "/dev/stdin" : input, ignored) ||
         fs::equivalent(folder, input, ignored))) {
      throw InputError(detail::printable(path_.string()) +
                       ": this is an input, and the result would replace it; name another file");
    }
  }
  const fs::path probe = fs::exists(path_, ignored) ? path_ : fs::absolute(path_).parent_path();
  const int error = fs::is_directory(path_, ignored)   ? EISDIR
                    : access(probe.c_str(), W_OK) != 0 ? errno
                                                       : 0;
  if (error != 0) {
    throw InputError(fmt::format("{}: {}", detail::printable(path_.string()),
                                 std::generic_category().message(error)));
  }
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::check() {
  if (!file_)
    throw std::system_error(errno, std::generic_category(), detail::printable(path_.string()));
}

OutputFile& OutputFile::write(std::string_view text) {
  if (!file_.is_open()) {
    // A link, a device or a pipe must stay what it is.
    const fs::file_status status = fs::symlink_status(path_);
    if (!fs::exists(status) || fs::is_regular_file(status))
      draft_ = fmt::format("{}.{}.tmp", path_.string(), getpid());
    file_.open(draft_.empty() ? path_ : draft_, std::ios::binary);
  }
  file_ << text;
  check();
  return *this;
}

void OutputFile::commit() {
  write({});
  file_.close();
  check();
  if (!draft_.empty()) fs::rename(std::exchange(draft_, {}), path_);
}

}  // namespace cycles::cli
