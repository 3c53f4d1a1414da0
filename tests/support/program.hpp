// Runs the built program as a user would.
#pragma once

#include <string>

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

}  // namespace cycles::test
