#include "cli/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>
#include <set>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "cli/progress.hpp"
#include "cli/session.hpp"
#include "cycles/errors.hpp"

namespace cycles::cli {

namespace fs = std::filesystem;

namespace {

/// The files and folders that the command has read or will write. Either may be named first.
class Claims {
 public:
  void add(const fs::path& path, bool is_output) {
    std::error_code unnamed;
    const fs::path place = fs::weakly_canonical(fs::absolute(path), unnamed);
    if (unnamed || fs::is_other(place, unnamed)) return;  // A pipe or a device keeps nothing.
    const std::scoped_lock lock(mutex_);
    if (!is_output) inputs_.insert(place);
    if (is_output && !outputs_.insert(place).second)
      refuse(place, "two results would go to this file");
    for (const fs::path& output : outputs_) {
      if (inputs_.contains(output) || inputs_.contains(output.parent_path()))
        refuse(output, "this is an input, and the result would replace it");
    }
  }

 private:
  /// It is no InputError, which a table would take for one bad row and go on.
  [[noreturn]] static void refuse(const fs::path& path, std::string_view why) {
    log_line("error", fmt::format("{}: {}; name another file",
                                  detail::printable(fs::proximate(path).string()), why));
    throw Reported(kBadInput);
  }

  std::set<fs::path> inputs_;
  std::set<fs::path> outputs_;
  std::mutex mutex_;
};

Claims claims;

}  // namespace

void guard_input(const fs::path& path) { claims.add(path, false); }

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  if (path_.empty()) return;
  claims.add(path_, true);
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

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::check() {
  if (!file_)
    throw std::system_error(errno, std::generic_category(), detail::printable(path_.string()));
}

void OutputFile::write(std::string_view text) {
  if (path_.empty()) return print(text);
  if (!file_.is_open()) {
    // A link, a device or a pipe must stay what it is.
    const fs::file_status status = fs::symlink_status(path_);
    if (!fs::exists(status) || fs::is_regular_file(status))
      draft_ = fmt::format("{}.{}.tmp", path_.string(), getpid());
    file_.open(draft_.empty() ? path_ : draft_, std::ios::binary);
  }
  file_ << text;
  check();
}

void OutputFile::commit(std::string_view last_text) {
  write(last_text);
  if (path_.empty()) return;
  file_.close();
  check();
  if (!draft_.empty()) fs::rename(std::exchange(draft_, {}), path_);
}

}  // namespace cycles::cli
