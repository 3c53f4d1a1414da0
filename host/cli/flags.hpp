// The flags that several commands share. Only main.cpp includes this, as CLI11 is slow to compile.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/log.hpp"
#include "cycles/errors.hpp"
#include "cycles/units.hpp"

namespace cycles::cli {

template <std::size_t N>
std::size_t index_of(const std::string& flag, const std::string& word,
                     const std::array<std::string_view, N>& names) {
  const auto bare = [](std::string_view name) {
    std::string letters = detail::lower_case(name == "misère" ? "misere" : name);
    std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
    return letters;
  };
  const auto found = std::ranges::find(names, bare(word), bare);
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

/// A list with commas between, of any choices but `barred`.
template <class Enum>
void add_choices(CLI::App& app, const std::string& flag, std::vector<Enum>& values,
                 const std::string& help, std::type_identity_t<std::optional<Enum>> barred = {}) {
  const auto set = [flag, barred, &values](const std::vector<std::string>& words) {
    values.clear();
    for (const std::string& word : words) {
      values.push_back(static_cast<Enum>(index_of(flag, word, kNames<Enum>)));
      if (values.back() == barred) throw CLI::ValidationError(flag, word + " cannot be used here");
    }
  };
  app.add_option_function<std::vector<std::string>>(flag, set, help)
      ->type_name("LIST")
      ->delimiter(',')
      ->allow_extra_args(false);
}

/// A flag whose text goes through a parser that throws InputError.
template <class Value, class Parser>
CLI::Option* add_parsed(CLI::App& app, const std::string& flag, Value& value, Parser parse,
                        const std::string& type, const std::string& help) {
  const auto set = [flag, &value, parse](const std::string& text) {
    try {
      value = parse(text);
    } catch (const InputError& error) {
      throw CLI::ValidationError(flag, error.what());
    }
  };
  return app.add_option_function<std::string>(flag, set, help)->type_name(type);
}

inline CLI::Option* add_size(CLI::App& app, const std::string& flag, std::uint64_t& bytes,
                             const std::string& help) {
  return add_parsed(app, flag, bytes, parse_bytes, "SIZE", help);
}

inline CLI::Option* add_time(CLI::App& app, const std::string& flag, std::optional<double>& seconds,
                             const std::string& help) {
  return add_parsed(app, flag, seconds, parse_seconds, "TIME", help);
}

/// Two numbers with this between them, or one number for both.
inline std::pair<unsigned, unsigned> parse_two(std::string_view text, std::string_view between,
                                               const char* advice) {
  const auto number = [&](std::string_view digits) {
    unsigned value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc{} || end != digits.data() + digits.size()) throw InputError(advice);
    return value;
  };
  const std::size_t at = text.find(between);
  return {number(text.substr(0, at)),
          number(at == std::string_view::npos ? text : text.substr(at + between.size()))};
}

inline void add_workdir(CLI::App& app, Options& options) {
  const std::string group = "Long runs";
  app.add_option("--workdir", options.workdir,
                 "Save work here, and use its disk when memory runs out")
      ->type_name("DIR")
      ->group(group);
  app.add_flag("--keep", options.keep, "Make the workdir a store of every position's value")
      ->group(group);
  add_time(app, "--save-every", options.save_every, "Such as 30s or 1h. Default: 10m")
      ->group(group);
  add_time(app, "--time-limit", options.time_limit, "Then save, and exit with 75")->group(group);
}

inline void add_backend(CLI::App& app, Options& options) {
  add_choice(app, "--backend", options.backend, "Where to solve")->group("Engine");
  add_choice(app, "--retrograde", options.retrograde, "Where the backward pass runs")
      ->group("Engine");
}

inline void add_engine(CLI::App& app, Options& options) {
  add_choice(app, "--method", options.method, "How to solve")->group("Engine");
  add_backend(app, options);
}

inline void add_resources(CLI::App& app, Options& options) {
  const std::string group = "Resources";
  app.add_option("--threads", options.threads, "Default: every core")
      ->check(CLI::Range(1, 4096).description(""))
      ->group(group);
  add_size(app, "--memory", options.memory,
           "Host memory, such as 8G. Default: most of what is free")
      ->group(group);
  add_size(app, "--gpu-memory", options.gpu_memory, "Device memory. Default: most of what is free")
      ->group(group);
  app.add_flag("--force", options.force, "Start even if the run is predicted not to fit")
      ->group(group);
}

inline CLI::Option* add_without(CLI::App& app, Options& options) {
  const auto turn_off = [&](const std::vector<std::string>& words) {
    static constexpr std::array<std::string_view, 6> kReductions{
        "symmetry", "normal-form", "death-moves", "merge", "split", "gaps"};
    Reductions& on = options.reductions;
    const std::array switches{&on.symmetry, &on.normal_form, &on.death_moves,
                              &on.merge,    &on.split,       &on.gaps};
    for (const std::string& word : words)
      *switches[index_of("--without", word, kReductions)] = false;
  };
  return app
      .add_option_function<std::vector<std::string>>("--without", turn_off,
                                                     "Reductions to turn off")
      ->type_name("symmetry,normal-form,death-moves,merge,split,gaps")
      ->delimiter(',')
      ->allow_extra_args(false);
}

inline void add_tuning(CLI::App& app, Options& options) {
  const std::string group = "For experiments; none changes a value";
  app.add_option_function<unsigned>(
         "--inner-edges", [&](unsigned edges) { options.inner_edges = edges; },
         "The edges in the inner half, for blocks")
      ->check(CLI::Range(0, 32).description(""))
      ->group(group);
  app.add_option("--bands", options.bands, "The least bands of columns, for blocks")
      ->check(CLI::Range(1, 4096).description(""))
      ->group(group);
  app.add_option("--key-bits", options.key_bits, "The least key width")
      ->check(CLI::IsMember({64, 128, 256, 512}))
      ->group(group);
  app.add_option("--batch", options.batch, "The most states in a batch")
      ->check(CLI::Range(1.0, 1e18).description(""))
      ->group(group);
  add_without(app, options)->group(group);
}

inline void add_logging(CLI::App& command, Arguments& arguments) {
  command.add_flag("--json", arguments.json, "Print JSON, one line for each result");
  command.add_flag("--quiet", arguments.quiet, "Show no progress");
  command.add_flag_callback("--log-json", log_as_json, "Write progress and notes as JSON lines");
}

inline void add_question(CLI::App& command, Arguments& arguments) {
  add_choice(command, "--rules", arguments.options.rules, "Default: standard, or the board's own")
      ->each([&](const std::string&) { arguments.rules_given = true; });
  command.add_flag("--winner", arguments.options.winner_only, "Skip the nimber");
  add_logging(command, arguments);
}

inline void add_reading(CLI::App& app, LoadOptions& options) {
  const std::string group = "Reading the board";
  add_choice(app, "--format", options.format, "Default: told by the name and the content")
      ->group(group);
  app.add_option("--columns", options.columns,
                 "The columns of a table that hold the ends: from,to or 2,3")
      ->type_name("A,B")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->group(group);
  app.add_option("--outer", options.outer, "Vertices of the outer face: \"a b c\"")
      ->type_name("LIST")
      ->group(group);
  app.add_option_function<std::string>(
         "--embeddings", [&](const std::string& word) { options.all_embeddings = word == "all"; },
         "all: each different game of the graph")
      ->check(CLI::IsMember({"one", "all"}))
      ->group(group);
  app.add_flag("--ignore-drawing", options.ignore_drawing,
               "Do not take the cells from the positions")
      ->group(group);
  app.add_option("--rogue", options.rogue, "Vertices to hang rogue edges from")
      ->type_name("LIST")
      ->group(group);
  app.add_option("--fold", options.folds, "Glue the rogue edges at two leaves: a,g")
      ->type_name("LIST")
      ->allow_extra_args(false)
      ->group(group);
}

/// A command that reads a board, and solves nothing.
inline CLI::App* add_reader_command(CLI::App& app, const std::string& name, const std::string& help,
                                    Arguments& arguments) {
  CLI::App& command = *app.add_subcommand(name, help);
  command
      .add_option(
          "BOARD", arguments.board,
          "A file, - for standard input, a family such as grid:2x3, a built-in name or a store")
      ->required();
  command.add_option("--moves", arguments.moves, "Moves played so far: \"a>b c>d\" or a:b,c:d")
      ->allow_extra_args(false);
  add_reading(command, arguments.reading);
  return &command;
}

inline CLI::App* add_board_command(CLI::App& app, const std::string& name, const std::string& help,
                                   Arguments& arguments) {
  CLI::App& command = *add_reader_command(app, name, help, arguments);
  add_question(command, arguments);
  add_engine(command, arguments.options);
  add_resources(command, arguments.options);
  add_workdir(command, arguments.options);
  add_tuning(command, arguments.options);
  return &command;
}

}  // namespace cycles::cli
