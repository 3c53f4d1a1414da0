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

/// Any shell command.
Outcome run_shell(const std::string& command, const std::string& input = {});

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
