#include "base/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <map>
#include <mutex>
#include <system_error>

#include "base/message.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail {
namespace {

/// The failures that destructors could not throw, by folder. A record is synced before it names a
/// file beside it, so one that lost its data is never named.
class FailedCloses {
 public:
  void add(const fs::path& file, int error) {
    const std::scoped_lock lock(mutex_);
    failures_.try_emplace(file.parent_path(), error, std::generic_category(),
                          printable(file.string()));
  }

  void throw_any_in(const fs::path& folder) {
    const std::scoped_lock lock(mutex_);
    if (const auto failure = failures_.extract(folder)) throw std::system_error(failure.mapped());
  }

 private:
  std::map<fs::path, std::system_error> failures_;
  std::mutex mutex_;
};

FailedCloses failed_closes;
void (*input_listener)(const fs::path&) = nullptr;

}  // namespace

// Linux frees the descriptor even when the call is interrupted, so it is not tried again.
bool close_descriptor(int fd) { return close(fd) == 0 || errno == EINTR; }

File::File(fs::path path, int flags)
    : path_(std::move(path)), flags_(flags), fd_(open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (fd_ < 0) fail();
}

File::~File() {
  if (fd_ >= 0 && !close_descriptor(fd_) && (flags_ & O_ACCMODE) != O_RDONLY)
    failed_closes.add(path_, errno);
}

void File::close() {
  if (!close_descriptor(std::exchange(fd_, -1))) fail();
}

void File::fail() const {
  throw std::system_error(errno, std::generic_category(), printable(path_.string()));
}

void File::write(u64 offset, std::span<const std::byte> bytes) const {
  for (u64 done = 0; done < bytes.size();) {
    const ssize_t count =
        pwrite(fd_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR) fail();
    if (count > 0) done += static_cast<u64>(count);
  }
}

bool File::read(u64 offset, std::span<std::byte> bytes) const {
  for (u64 done = 0; done < bytes.size();) {
    const ssize_t count =
        pread(fd_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count == 0) return false;
    if (count < 0 && errno != EINTR) fail();
    if (count > 0) done += static_cast<u64>(count);
  }
  return true;
}

void File::sync() const {
  // Some network file systems cannot sync a folder, and say so with EINVAL.
  if (fsync(fd_) != 0 && errno != EINVAL) fail();
  failed_closes.throw_any_in((flags_ & O_DIRECTORY) != 0 ? path_ : path_.parent_path());
}

bool File::try_lock() const {
  if (flock(fd_, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) fail();
  return false;
}

File locked_file(const fs::path& path, const std::function<void(const std::string&)>& note) {
  const std::string label = printable(path.parent_path().string());
  std::optional<File> file;
  try {
    fs::create_directories(path.parent_path());
    file.emplace(path, O_RDWR | O_CREAT);
  } catch (const std::system_error& error) {
    throw InputError(label + " cannot be a workdir: " + error.code().message());
  }
  try {
    if (!file->try_lock())
      throw LimitError(
          label +
          message(" is in use by a running process; wait for it, or give another `workdir`"));
  } catch (const std::system_error&) {
    if (note) note(label + " is on a file system without locks; let no second job use it");
  }
  return std::move(*file);
}

void announce_input(const fs::path& path) {
  if (input_listener != nullptr) input_listener(path);
}

void listen_to_inputs(void (*listener)(const fs::path&)) { input_listener = listener; }

void sync_folder(const fs::path& folder) { File(folder, O_RDONLY | O_DIRECTORY).sync(); }

void replace_file(const fs::path& path, std::span<const std::byte> bytes) {
  const fs::path draft = path.string() + ".tmp";
  File file(draft, O_WRONLY | O_CREAT | O_TRUNC);
  try {
    file.write(0, bytes);
    file.sync();
    file.close();
    fs::rename(draft, path);
  } catch (const std::system_error&) {
    unlink(draft.c_str());
    throw;
  }
  sync_folder(path.parent_path());
}

}  // namespace cycles::detail
