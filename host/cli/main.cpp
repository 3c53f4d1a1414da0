// The command line: flags in, exit code out.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <new>
#include <system_error>

#include "base/file.hpp"
#include "base/message.hpp"
#include "cli/analysis_flags.hpp"
#include "cli/flag_names.hpp"
#include "cli/flags.hpp"
#include "cli/game_flags.hpp"
#include "cli/log.hpp"
#include "cli/output_file.hpp"
#include "cli/survey_flags.hpp"

namespace cycles::cli {
namespace {

void add_bench(CLI::App& app, Arguments& arguments, BenchArguments& bench) {
  CLI::App& command =
      *app.add_subcommand("bench", "Time the methods and back ends: CPU against GPU");
  command.add_option("BOARD", bench.boards, "Default: a fixed suite from small to large");
  add_question(command, arguments);
  command.add_flag("--csv", bench.csv, "Print CSV")->excludes("--json");
  command.add_option("--save", bench.save, "Write the JSON to this file too")->type_name("FILE");
  command.add_option("--svg", bench.svg, "Write a plot to this file")->type_name("FILE");
  add_choices(command, "--methods", bench.options.methods, "Default: auto,blocks,parts",
              Method::reference);
  add_choices(command, "--backends", bench.options.backends, "Default: all that are present",
              Backend::automatic);
  command.add_option("--repeats", bench.options.repeats, "Default: 3")
      ->check(CLI::Range(1, 1000).description(""));
  command
      .add_option("--max-seconds", bench.options.max_seconds,
                  "Leave out solves predicted to take longer. Default: 5")
      ->check(CLI::Range(0.0, 1e9).description(""));
  command.add_flag_callback(
      "--no-scaling", [&] { bench.options.scaling = false; }, "Do not time fewer threads");
  add_resources(command, arguments.options);
  add_tuning(command, arguments.options);
  command.callback([&] { bench_command(arguments, bench); });
}

void add_verify(CLI::App& app, Arguments& arguments, VerifyArguments& verify) {
  CLI::App& command =
      *app.add_subcommand("verify", "Check a strategy, a list of rules, a proof or a store");
  command
      .add_option(
          "FILE", arguments.board,
          "A file from strategy or analyze --json, or a folder from solve --workdir DIR --keep")
      ->required();
  command.add_option("--board", verify.board, "The board of a list of rules that names none");
  command.add_flag("--full", verify.full, "Check every value, not only a sample");
  command.add_option("--samples", verify.samples, "Positions to sample. Default: 200")
      ->check(CLI::Range(1, 1'000'000'000).description(""));
  command.add_flag("--json", arguments.json, "Print one line of JSON");
  command.add_flag("--quiet", arguments.quiet, "Show no progress");
  add_resources(command, arguments.options);
  command.callback([&] {
    std::filesystem::is_directory(arguments.board) ? verify_command(arguments, verify)
                                                   : verify_file_command(arguments, verify.board);
  });
}

/// CLI11 would only say that a command is required.
void check_command(CLI::App& app, const std::string& word) {
  std::vector<std::string_view> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (word.starts_with('-') || std::ranges::find(names, word) != names.end()) return;
  throw InputError(detail::quoted(word) + " is no command; " + detail::suggest(word, names));
}

int run(int argc, char** argv) {
  CLI::App app("Solves the Game of Cycles. Try: cycles solve two-story-house", "cycles");
  app.require_subcommand(1);
  app.set_version_flag("--version", version_text);
  Arguments arguments;

  CLI::App* solve =
      add_board_command(app, "solve", "Who wins, the nimber and the winning moves", arguments);
  solve->add_flag("--details", arguments.details, "Show each run's plan and times");
  solve->add_flag("--digest", arguments.options.digests,
                  "As --details, with a hash of every level");
  solve->callback([&] { solve_command(arguments); });
  CLI::App* info = add_board_command(
      app, "info", "A board's edges, cells, symmetries and predicted cost", arguments);
  info->add_option("--ranks", arguments.ranks, "Predict for an MPI job of this many ranks")
      ->check(CLI::Range(1, 1'000'000).description(""))
      ->group("Resources");
  info->callback([&] { info_command(arguments); });
  AnalysisArguments asked;
  StrategyArguments strategy;
  add_analysis_commands(app, arguments, asked, strategy);
  SurveyArguments survey;
  add_surveys(app, arguments, survey);
  add_game(app, arguments, survey);
  Target target = Target::board;
  CLI::App* convert = add_reader_command(
      app, "convert", "Write a board in another format, or as a matrix", arguments);
  add_choice(*convert, "--to", target, "The format to write")->required();
  add_output(*convert, arguments);
  convert->add_flag("--quiet", arguments.quiet, "Changes nothing here");
  convert->callback([&] { convert_command(arguments, target); });
  VerifyArguments verify;
  add_verify(app, arguments, verify);
  BenchArguments bench;
  add_bench(app, arguments, bench);
  app.add_subcommand("boards", "List the families and the built-in boards")
      ->callback(boards_command);

  if (argc == 1) {
    std::fputs(app.help().c_str(), stderr);
    return kBadInput;
  }
  check_command(app, argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(detail::printable(error.what()) + " (see --help)");
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "standard output");
  }
  return kDone;
}

int fail(ExitCode code, const char* message) {
  log_line(code == kStopped ? "stopped" : "error", message);
  return code;
}

int run_and_report(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const InputError& error) {
    return fail(kBadInput, error.what());
  } catch (const LimitError& error) {
    return fail(kOverLimit, error.what());
  } catch (const Reported& reported) {
    return reported.code;
  } catch (const Stopped& stopped) {
    return fail(kStopped, stopped.what());
  } catch (const std::bad_alloc&) {
    return fail(kOverLimit, "the system gives no more memory");
  } catch (const std::exception& error) {
    return fail(kFailed, error.what());
  }
}

/// A file that is opened later would get the number of a closed standard stream, and with it that
/// stream's text. The stand-in is opened the wrong way round, so using it still fails.
void hold_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

/// On NFS, a result that did not fit its file may show only when that is closed.
int close_output(int code) {
  const bool is_written = std::fflush(stdout) == 0 && detail::close_descriptor(STDOUT_FILENO);
  if (is_written || code == kFailed) return code;
  return fail(kFailed, std::system_error(errno, std::generic_category(), "standard output").what());
}

}  // namespace
}  // namespace cycles::cli

int main(int argc, char** argv) {
  using namespace cycles::cli;
  hold_closed_streams();
  // A limit on the size of files then fails a write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  // CUDA starts sooner with fewer queues than its usual eight, and we use only two streams.
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", "2", 0);
  cycles::detail::name_options_with(flag_for);
  cycles::detail::listen_to_inputs(guard_input);
  return close_output(run_and_report(argc, argv));
}
