// What each command does, once its arguments are parsed.
#pragma once

#include <string>
#include <vector>

#include "cycles/bench.hpp"

namespace cycles::cli {

enum ExitCode : std::uint8_t { kDone = 0, kFailed = 1, kBadInput = 2, kOverLimit = 3 };

struct Arguments {
  std::string board;
  std::vector<std::string> moves;
  Options options;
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

void solve_command(const Arguments& arguments);
void info_command(const Arguments& arguments);
void bench_command(const Arguments& arguments, const BenchArguments& bench);
void boards_command();
std::string version_text();

}  // namespace cycles::cli
