#include "cli/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/log.hpp"
#include "cli/output_file.hpp"
#include "cli/session.hpp"
#include "cycles/devices.hpp"
#include "cycles/families.hpp"
#include "cycles/load.hpp"
#include "cycles/report.hpp"

namespace cycles::cli {

void solve_command(const Arguments& arguments) {
  LiveOptions live(arguments);
  const Position position = live.start(load_board(arguments.board));
  const Result result = solve(position, live.options);
  draw_bar({});
  print_notes(result.notes);
  const bool details = arguments.details || arguments.options.digests;
  fmt::print("{}", (arguments.json ? result_json : result_text)(position, result, details));
}

void info_command(const Arguments& arguments) {
  LiveOptions live(arguments);
  const Position position = live.start(load_board(arguments.board));
  fmt::print("{}",
             (arguments.json ? info_json : info_text)(position, forecast(position, live.options)));
}

void verify_command(const Arguments& arguments, const VerifyArguments& verify) {
  const StoreCheck check =
      verify_store(arguments.board, verify.full, verify.samples, LiveOptions(arguments).options);
  fmt::print("{}", (arguments.json ? store_check_json : store_check_text)(check));
}

void bench_command(const Arguments& arguments, const BenchArguments& bench) {
  std::vector<Position> positions = bench.boards.empty() ? bench_suite() : std::vector<Position>{};
  for (const std::string& board : bench.boards) {
    Loaded loaded = load_board(board);
    print_notes(loaded.notes);
    positions.push_back(std::move(loaded.position));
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
  return fmt::format("cycles {} (commit {})\nback ends: cpu, thrust-host{}\nGPU: {}{}", version(),
                     commit(), gpu.usable ? ", cuda" : "",
                     gpu.usable ? "" : "none: ", gpu.description);
}

}  // namespace cycles::cli
