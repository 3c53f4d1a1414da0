#include "support/program.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <thread>

namespace cycles::test {
namespace {

std::string redirected(const TempFolder& folder, const std::string& input,
                       const std::string& command) {
  return fmt::format("exec <'{}' >'{}' 2>'{}'; {}", folder.write("in", input),
                     folder.write("out", ""), folder.write("err", ""), command);
}

Outcome outcome_of(int status, const TempFolder& folder) {
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder.path() / "out"),
          read_file(folder.path() / "err")};
}

}  // namespace

std::string program_path() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("cycles");
}

Outcome run_shell(const std::string& command, const std::string& input) {
  const TempFolder folder;
  // NOLINTNEXTLINE(bugprone-command-processor)
  return outcome_of(std::system(redirected(folder, input, command).c_str()), folder);
}

Outcome run_cycles(const std::string& arguments, const std::string& input) {
  return run_shell(fmt::format("'{}' {}", program_path(), arguments), input);
}

Outcome run_on_failing_disk(const std::string& fault, const std::string& arguments) {
  const auto library = std::filesystem::path(program_path()).replace_filename("failing_disk.so");
  return run_shell(fmt::format("{} LD_PRELOAD='{}' ASAN_OPTIONS=verify_asan_link_order=0 '{}' {}",
                               fault, library.string(), program_path(), arguments));
}

Outcome InFolder::shell(const std::string& commands) const {
  return run_shell(fmt::format("cd '{}'\ncycles() {{ '{}' \"$@\"; }}\n{}", folder.path().string(),
                               program_path(), commands));
}

std::string nauty_tool(const std::string& name) {
  return run_shell("command -v nauty-" + name).code == 0 ? "nauty-" + name : name;
}

Running::Running(const std::string& arguments) {
  std::string shell = "/bin/sh";
  std::string flag = "-c";
  std::string command =
      redirected(folder_, "", fmt::format("exec '{}' {}", program_path(), arguments));
  const std::array<char*, 4> words{shell.data(), flag.data(), command.data(), nullptr};
  if (posix_spawn(&process_, shell.c_str(), nullptr, nullptr, words.data(), environ) != 0)
    throw std::runtime_error("cannot start " + command);
}

Running::~Running() {
  if (process_ == 0) return;
  signal(SIGKILL);
  waitpid(process_, nullptr, 0);
}

bool Running::wait_for(const std::string& text) {
  while (read_file(folder_.path() / "err").find(text) == std::string::npos) {
    siginfo_t ended{};
    waitid(P_PID, static_cast<id_t>(process_), &ended, WEXITED | WNOHANG | WNOWAIT);
    if (ended.si_pid != 0) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

void Running::signal(int number) const { kill(process_, number); }

Outcome Running::finish() {
  int status = 0;
  waitpid(std::exchange(process_, 0), &status, 0);
  return outcome_of(status, folder_);
}

}  // namespace cycles::test
