// What each command does, once its arguments are parsed.
#pragma once

#include <string>
#include <vector>

#include "cli/bench/bench.hpp"
#include "cycles/convert.hpp"
#include "cycles/load.hpp"

namespace cycles::cli {

enum ExitCode : std::uint8_t {
  kDone = 0,
  kFailed = 1,
  kBadInput = 2,
  kOverLimit = 3,
  kStopped = 75
};

/// Ends a command whose errors are already in the log.
struct Reported : std::exception {
  explicit Reported(ExitCode first) : code(first) {}
  ExitCode code;
};

struct Arguments {
  std::string board;
  std::vector<std::string> moves;
  LoadOptions reading;
  Options options;
  std::string output;
  unsigned ranks = 1;
  bool rules_given = false;
  bool json = false;
  bool quiet = false;
  bool details = false;

  [[nodiscard]] std::optional<Rules> asked_rules() const {
    return rules_given ? std::optional(options.rules) : std::nullopt;
  }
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
  std::string board;
};

void solve_command(Arguments arguments);
void info_command(const Arguments& arguments);
void bench_command(const Arguments& arguments, const BenchArguments& bench);
void verify_command(const Arguments& arguments, const VerifyArguments& verify);
void convert_command(const Arguments& arguments, Target target);
void boards_command();
std::string version_text();

}  // namespace cycles::cli
