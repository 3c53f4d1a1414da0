#include "cli/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/output_file.hpp"
#include "cli/progress.hpp"
#include "cycles/devices.hpp"
#include "cycles/errors.hpp"
#include "cycles/families.hpp"
#include "cycles/load.hpp"
#include "cycles/notation.hpp"
#include "cycles/report.hpp"

namespace cycles::cli {
namespace {

/// Notes can warn of a wrong board, so --quiet does not hide them.
void print_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) fmt::print(stderr, "cycles: note: {}\n", note);
}

Position load_position(const Arguments& arguments) {
  Loaded loaded = load_board(arguments.board);
  print_notes(loaded.notes);
  try {
    return play_moves(std::move(loaded.position),
                      fmt::format("{}", fmt::join(arguments.moves, " ")));
  } catch (const InputError& error) {
    throw InputError(fmt::format("--moves: {}", error.what()));
  }
}

Result solve_with_progress(const Position& position, const Arguments& arguments) {
  ProgressMeter meter;
  Options options = arguments.options;
  if (!arguments.quiet) options.on_progress = [&](const Progress& now) { meter.update(now); };
  return solve(position, options);
}

}  // namespace

void solve_command(const Arguments& arguments) {
  const Position position = load_position(arguments);
  const Result result = solve_with_progress(position, arguments);
  print_notes(result.notes);
  const bool details = arguments.details || arguments.options.digests;
  fmt::print("{}", (arguments.json ? result_json : result_text)(position, result, details));
}

void info_command(const Arguments& arguments) {
  const Position position = load_position(arguments);
  const Forecast cost = forecast(position, arguments.options);
  fmt::print("{}", (arguments.json ? info_json : info_text)(position, cost));
}

void bench_command(const Arguments& arguments, const BenchArguments& bench) {
  std::vector<Position> positions = bench.boards.empty() ? bench_suite() : std::vector<Position>{};
  for (const std::string& board : bench.boards) {
    Arguments one;
    one.board = board;
    positions.push_back(load_position(one));
  }
  BenchOptions options = bench.options;
  options.solve = arguments.options;
  if (!arguments.quiet)
    options.on_start = [](const std::string& what) {
      fmt::print(stderr, "cycles: timing {}\n", what);
    };
  std::optional<OutputFile> save;
  std::optional<OutputFile> svg;
  if (!bench.save.empty()) save.emplace(bench.save);
  if (!bench.svg.empty()) svg.emplace(bench.svg);
  const BenchReport report = run_bench(positions, options);
  fmt::print("{}", (arguments.json ? bench_json : bench.csv ? bench_csv : bench_text)(report));
  if (save) save->commit(bench_json(report));
  if (svg) svg->commit(bench_svg(report));
}

void boards_command() {
  fmt::print("Families:\n");
  for (const Family& family : families()) {
    fmt::print("  {:<18}{}\n", fmt::format("{}:{}", family.name, family.parameters),
               family.summary);
  }
  fmt::print("Built-in boards:\n  {}\n", fmt::join(built_in_names(), "\n  "));
}

std::string version_text() {
  const GpuStatus& gpu = gpu_status();
  return fmt::format("cycles {}\nback ends: cpu, thrust-host{}\nGPU: {}{}", version(),
                     gpu.usable ? ", cuda" : "", gpu.usable ? "" : "none: ", gpu.description);
}

}  // namespace cycles::cli
