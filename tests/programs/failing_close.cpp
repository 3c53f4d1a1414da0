// A library for LD_PRELOAD that acts as NFS does over a quota: close() fails, on each file that is
// open for writing and whose name ends with the text in the variable FAILING_CLOSE.
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>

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
