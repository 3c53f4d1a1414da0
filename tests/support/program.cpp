#include "support/program.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>

#include "support/support.hpp"

namespace cycles::test {

std::string program_path() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("cycles");
}

Outcome run_cycles(const std::string& arguments, const std::string& input) {
  const TempFolder folder;
  const std::string command =
      fmt::format("'{0}' <'{1}' >'{2}/out' 2>'{2}/err' {3}", program_path(),
                  folder.write("in", input), folder.path().string(), arguments);
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder.path() / "out"),
          read_file(folder.path() / "err")};
}

}  // namespace cycles::test
