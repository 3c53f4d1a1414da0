// Runs the built program as a user would.
#pragma once

#include <string>

#include "support/support.hpp"

namespace cycles::test {

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;
};

/// The `cycles` beside the test program.
std::string program_path();

/// The arguments go through the shell.
Outcome run_cycles(const std::string& arguments, const std::string& input = {});

/// With the fault that a variable of tests/programs/failing_disk.cpp names, such as FREE_DISK=0.
Outcome run_on_failing_disk(const std::string& fault, const std::string& arguments);

/// Any shell command.
Outcome run_shell(const std::string& command, const std::string& input = {});

/// .ci/run installs these programs, and sets the variable so that a missing one fails.
#define CYCLES_NEEDS_PROGRAM(name)                                        \
  if (run_shell("command -v " name).code != 0) {                          \
    ASSERT_EQ(std::getenv("CYCLES_REQUIRE_PROGRAMS"), nullptr) << (name); \
    GTEST_SKIP() << "skipped: there is no " name;                         \
  }

/// For tests that run commands in a folder of their own.
class InFolder : public ::testing::Test {
 protected:
  /// In the folder, with `cycles` standing for the program.
  [[nodiscard]] Outcome shell(const std::string& commands) const;

  TempFolder folder;
};

/// The command for one of nauty's programs, which Debian gives a prefix.
std::string nauty_tool(const std::string& name);

/// The program, running in the background.
class Running {
 public:
  explicit Running(const std::string& arguments);
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running();

  /// Waits until standard error holds this text. Returns false if the program ends first.
  bool wait_for(const std::string& text);
  void signal(int number) const;
  /// Waits for its end. The code is -1 after a death by a signal.
  Outcome finish();

 private:
  TempFolder folder_;
  int process_ = 0;
};

}  // namespace cycles::test
