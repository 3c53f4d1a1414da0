// Files that must survive a crash. Every failure throws std::system_error that names the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <utility>

#include "base/portable.hpp"

namespace cycles::detail {

namespace fs = std::filesystem;

class File {
 public:
  /// With the flags of open(2).
  File(fs::path path, int flags);
  File(File&& other) noexcept
      : path_(std::move(other.path_)), flags_(other.flags_), fd_(std::exchange(other.fd_, -1)) {}
  File& operator=(File&&) = delete;
  /// If a file that was open for writing fails to close here, the next sync() in its folder throws.
  ~File();

  /// Any thread may call these two.
  void write(u64 offset, std::span<const std::byte> bytes) const;
  /// Returns false if the file ends too soon.
  [[nodiscard]] bool read(u64 offset, std::span<std::byte> bytes) const;
  void sync() const;
  /// NFS may report a failed write only here, and to no later descriptor of the file.
  void close();
  /// Returns false if another process holds it. The lock dies with its process.
  [[nodiscard]] bool try_lock() const;

 private:
  [[noreturn]] void fail() const;

  fs::path path_;
  int flags_;
  int fd_;
};

/// close(2). Returns false, with errno set, if what was written may be lost.
[[nodiscard]] bool close_descriptor(int fd);

/// Makes a file in a workdir, with its folders, and locks it. Throws InputError if that cannot be
/// done, and LimitError if the file is in use. `note` hears of a file system without locks.
File locked_file(const fs::path& path, const std::function<void(const std::string&)>& note);

/// Readers announce each file, and each folder of saved work, that they open. A front end can
/// listen, so as never to write over one. It must begin to before anything else runs.
void announce_input(const fs::path& path);
void listen_to_inputs(void (*listener)(const fs::path&));

/// Makes the names in a folder last.
void sync_folder(const fs::path& folder);

/// By write, sync and rename: after a crash the file is the old one or the new one.
void replace_file(const fs::path& path, std::span<const std::byte> bytes);

}  // namespace cycles::detail
