// What each command does, once its arguments are parsed.
#pragma once

#include <string>
#include <vector>

#include "cycles/bench.hpp"

namespace cycles::cli {

enum ExitCode : std::uint8_t {
  kDone = 0,
  kFailed = 1,
  kBadInput = 2,
  kOverLimit = 3,
  kStopped = 75
};

struct Arguments {
  std::string board;
  std::vector<std::string> moves;
  Options options;
  bool rules_given = false;
  bool json = false;
  bool quiet = false;
  bool details = false;
};

struct BenchArguments {
  std::vector<std::string> boards;
  BenchOptions options;
  bool csv = false;
  std::string save;
  std::string svg;
};

struct VerifyArguments {
  bool full = false;
  unsigned samples = 200;
};

void solve_command(const Arguments& arguments);
void info_command(const Arguments& arguments);
void bench_command(const Arguments& arguments, const BenchArguments& bench);
void verify_command(const Arguments& arguments, const VerifyArguments& verify);
void boards_command();
std::string version_text();

}  // namespace cycles::cli
