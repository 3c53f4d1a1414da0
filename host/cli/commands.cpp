#include "cli/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "cli/launch.hpp"
#include "cli/log.hpp"
#include "cli/output_file.hpp"
#include "cli/session.hpp"
#include "cycles/devices.hpp"
#include "cycles/errors.hpp"
#include "cycles/families.hpp"
#include "cycles/load.hpp"
#include "cycles/proof.hpp"
#include "cycles/report.hpp"

namespace cycles::cli {

namespace {

Result solve_or_point_to_a_proof(const Position& position, const Options& options,
                                 const std::function<void(const Result&)>& on_winner) {
  try {
    Solution solution(options);
    return solve(position, solution, on_winner);
  } catch (const LimitError& error) {
    if (!find_proof(position, options.rules)) throw;
    throw LimitError(fmt::format("{}. A proof by symmetry settles this board, and analyze shows it",
                                 error.what()));
  }
}

}  // namespace

void solve_command(Arguments arguments) {
  const Launch launch(arguments.options);
  if (launch.serves()) {
    arguments.quiet = true;
    return serve(LiveOptions(arguments).options);
  }
  const char* gap = "";
  for_each_board(arguments, [&](const Position& position, const Options& options) {
    const Result result = solve_or_point_to_a_proof(position, options, [&](const Result& early) {
      if (!arguments.json) print(std::exchange(gap, "\n") + winner_text(position, early));
    });
    print_notes(result.notes);
    const bool details = arguments.details || options.digests;
    print(arguments.json ? result_json(position, result, details)
                         : nimber_text(position, result, details));
  });
}

void info_command(const Arguments& arguments) {
  const char* gap = "";
  for_each_board(arguments, [&](const Position& position, const Options& options) {
    const Forecast cost = forecast(position, options, arguments.ranks);
    print(arguments.json ? info_json(position, cost)
                         : std::exchange(gap, "\n") + info_text(position, cost));
  });
}

void convert_command(const Arguments& arguments, Target target) {
  std::optional<OutputFile> file;
  if (!arguments.output.empty()) file.emplace(arguments.output);
  std::set<std::string> noted;
  bool first = true;
  for_each_board(arguments, [&](const Position& position, const Options& /*options*/) {
    if (!first && !holds_several(target)) {
      log_line("error",
               fmt::format("there are several boards, and a file of {} holds one; use json",
                           name_of(target)));
      throw Reported(kBadInput);
    }
    const Converted converted = convert(position, target, first);
    first = false;
    for (const std::string& note : converted.notes) {
      if (noted.insert(note).second) log_line("note", note);
    }
    if (file) {
      file->write(converted.bytes);
    } else {
      print(converted.bytes);
    }
  });
  if (file) file->commit();
}

void verify_command(const Arguments& arguments, const VerifyArguments& verify) {
  const StoreCheck check =
      verify_store(arguments.board, verify.full, verify.samples, LiveOptions(arguments).options);
  fmt::print("{}", (arguments.json ? store_check_json : store_check_text)(check));
}

void bench_command(const Arguments& arguments, const BenchArguments& bench) {
  std::vector<Position> positions = bench.boards.empty() ? bench_suite() : std::vector<Position>{};
  std::set<std::optional<Rules>> own;
  for (const std::string& board : bench.boards) {
    Loaded loaded = load_board(board);
    print_notes(loaded.notes);
    own.insert(loaded.position.rules());
    positions.push_back(std::move(loaded.position));
  }
  BenchOptions options = bench.options;
  options.solve = arguments.options;
  options.solve.rules = common_rules(own, arguments.asked_rules(),
                                     [](const std::string& note) { log_line("note", note); });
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
  if (save) save->write(bench_json(report)).commit();
  if (svg) svg->write(bench_svg(report)).commit();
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
  return fmt::format("cycles {} (commit {})\nback ends: cpu, thrust-host{}\nMPI: {}\nGPU: {}{}",
                     version(), commit(), gpu.usable ? ", cuda" : "",
                     find_mpi_module() ? "yes" : "no", gpu.usable ? "" : "none: ", gpu.description);
}

}  // namespace cycles::cli
