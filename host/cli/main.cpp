// The command line: flags in, exit code out. This is the only file that includes CLI11.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <new>
#include <system_error>

#include "cli/commands.hpp"
#include "cycles/errors.hpp"
#include "cycles/units.hpp"
#include "formats/text.hpp"

namespace cycles::cli {
namespace {

template <std::size_t N>
std::size_t index_of(const std::string& flag, const std::string& word,
                     const std::array<std::string_view, N>& names) {
  const auto found =
      std::ranges::find(names, word == "misère" ? "misere" : detail::lower_case(word));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  throw CLI::ValidationError(flag,
                             detail::quoted(word) + " is unknown; " + detail::suggest(word, names));
}

template <class Enum>
CLI::Option* add_choice(CLI::App& app, const std::string& flag, Enum& value,
                        const std::string& help) {
  std::string choices;
  for (const std::string_view name : kNames<Enum>) {
    choices += (choices.empty() ? "" : "|") + std::string(name);
  }
  const auto set = [flag, &value](const std::string& word) {
    value = static_cast<Enum>(index_of(flag, word, kNames<Enum>));
  };
  return app.add_option_function<std::string>(flag, set, help)->type_name(choices);
}

CLI::Option* add_size(CLI::App& app, const std::string& flag, std::uint64_t& bytes,
                      const std::string& help) {
  const auto set = [flag, &bytes](const std::string& text) {
    try {
      bytes = parse_bytes(text);
    } catch (const InputError& error) {
      throw CLI::ValidationError(flag, error.what());
    }
  };
  return app.add_option_function<std::string>(flag, set, help)->type_name("SIZE");
}

void add_resources(CLI::App& app, Options& options) {
  const std::string group = "Resources";
  add_choice(app, "--method", options.method, "How to solve")->group(group);
  add_choice(app, "--backend", options.backend, "Where to solve")->group(group);
  add_choice(app, "--retrograde", options.retrograde, "Where the backward pass runs")->group(group);
  app.add_option("--threads", options.threads, "Default: every core")
      ->check(CLI::Range(1, 4096).description(""))
      ->group(group);
  add_size(app, "--memory", options.memory,
           "Host memory, such as 8G. Default: most of what is free")
      ->group(group);
  add_size(app, "--gpu-memory", options.gpu_memory, "Device memory. Default: most of what is free")
      ->group(group);
}

void add_tuning(CLI::App& app, Options& options) {
  const std::string group = "For experiments; none changes a value";
  app.add_option_function<unsigned>(
         "--inner-edges", [&](unsigned edges) { options.inner_edges = edges; }, "The block size")
      ->check(CLI::Range(0, 32).description(""))
      ->group(group);
  app.add_option("--key-bits", options.key_bits, "The least key width")
      ->check(CLI::IsMember({64, 128}))
      ->group(group);
  app.add_option("--batch", options.batch, "The most states in a batch")
      ->check(CLI::Range(1.0, 1e18).description(""))
      ->group(group);
  const auto turn_off = [&](const std::vector<std::string>& words) {
    static constexpr std::array<std::string_view, 4> kReductions{"symmetry", "normal-form",
                                                                 "death-moves", "merge"};
    Reductions& on = options.reductions;
    const std::array switches{&on.symmetry, &on.normal_form, &on.death_moves, &on.merge};
    for (const std::string& word : words)
      *switches[index_of("--without", word, kReductions)] = false;
  };
  app.add_option_function<std::vector<std::string>>("--without", turn_off, "Reductions to turn off")
      ->type_name("symmetry,normal-form,death-moves,merge")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->group(group);
}

CLI::App* add_board_command(CLI::App& app, const std::string& name, const std::string& help,
                            Arguments& arguments) {
  CLI::App& command = *app.add_subcommand(name, help);
  command
      .add_option("BOARD", arguments.board,
                  "A file, - for standard input, a family such as grid:2x3, or a built-in name")
      ->required();
  add_choice(command, "--rules", arguments.options.rules, "Default: standard");
  command.add_flag("--winner", arguments.options.winner_only, "Skip the nimber");
  command.add_option("--moves", arguments.moves, "Moves played so far: \"a>b c>d\" or a:b,c:d")
      ->allow_extra_args(false);
  command.add_flag("--json", arguments.json, "Print one line of JSON");
  command.add_flag("--quiet", arguments.quiet, "Show no progress");
  add_resources(command, arguments.options);
  add_tuning(command, arguments.options);
  return &command;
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
  add_board_command(app, "info", "A board's edges, cells, symmetries and predicted cost", arguments)
      ->callback([&] { info_command(arguments); });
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
  std::fprintf(stderr, "cycles: error: %s\n", message);
  return code;
}

}  // namespace
}  // namespace cycles::cli

int main(int argc, char** argv) {
  using namespace cycles::cli;
  try {
    return run(argc, argv);
  } catch (const cycles::InputError& error) {
    return fail(kBadInput, error.what());
  } catch (const cycles::LimitError& error) {
    return fail(kOverLimit, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kOverLimit, "the system gives no more memory");
  } catch (const std::exception& error) {
    return fail(kFailed, error.what());
  }
}
