// A library for LD_PRELOAD that makes the disk fail in the ways that two variables ask for.
#include <fcntl.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>

/// With FREE_DISK, each disk has that many bytes free.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int statvfs(const char* /*path*/, struct statvfs* disk) {
  const char* const bytes = std::getenv("FREE_DISK");
  *disk = {};
  disk->f_frsize = 1;
  disk->f_blocks = 1ULL << 40;
  disk->f_bfree = disk->f_bavail =
      bytes == nullptr ? disk->f_blocks : std::strtoull(bytes, nullptr, 10);
  return 0;
}

/// As on NFS over a quota, this fails for each file that is open for writing and whose name ends
/// with the text in FAILING_CLOSE.
extern "C" int close(int fd) {
  const char* const ending = std::getenv("FAILING_CLOSE");
  std::error_code absent;
  const std::string name =
      std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(fd), absent);
  const bool fails =
      ending != nullptr && name.ends_with(ending) && (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY;
  const auto status = static_cast<int>(syscall(SYS_close, fd));
  if (fails) errno = EDQUOT;
  return fails ? -1 : status;
}
