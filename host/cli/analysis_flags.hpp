// The flags of the commands in analysis_commands.hpp. Like flags.hpp, only main.cpp includes this.
#pragma once

#include "cli/analysis_commands.hpp"
#include "cli/flags.hpp"
#include "cli/strategy_commands.hpp"

namespace cycles::cli {

inline void add_output(CLI::App& command, Arguments& arguments) {
  command.add_option("-o,--output", arguments.output, "Default: standard output")
      ->type_name("FILE");
}

inline void set_levels(const std::string& text, PositionFilter& filter) {
  std::tie(filter.least_level, filter.most_level) =
      parse_two(text, "..", "--level: give a number of arrows, or a range such as 2..4");
}

inline void add_positions(CLI::App& app, Arguments& arguments, AnalysisArguments& asked) {
  CLI::App& command = *add_board_command(
      app, "positions", "List positions with their values, as CSV or JSON lines", arguments);
  command.add_option_function<std::string>(
      "--level", [&](const std::string& text) { set_levels(text, asked.filter); },
      "Arrows on the board: 3, or 2..4");
  command
      .add_option_function<unsigned>(
          "--value", [&](unsigned value) { asked.filter.value = value; }, "Only this nimber")
      ->check(CLI::Range(0, 256).description(""));
  command.add_flag("--finished", asked.filter.finished, "Only finished games");
  command.add_flag("--up-to-symmetry", asked.filter.up_to_symmetry,
                   "One of each set of symmetric positions");
  command.add_flag("--csv")->description("The default")->excludes("--json");
  add_output(command, arguments);
  command.callback([&] { positions_command(arguments, asked); });
}

inline void add_strategy(CLI::App& app, Arguments& arguments, StrategyArguments& asked) {
  CLI::App& command = *add_board_command(
      app, "strategy", "A winning strategy: a table, a pairing or a few rules", arguments);
  command.add_flag("--explain", asked.explain, "Print it for a person to read");
  command.add_option("--pairing", asked.pairing, "Test the pairing strategy in this file")
      ->type_name("FILE")
      ->excludes("--explain");
  command.add_flag("--find-pairing", asked.find_pairing, "Search for a pairing strategy that wins")
      ->excludes("--explain", "--pairing");
  const std::string group = "Searching for rules";
  RuleSearch& search = asked.search;
  command.add_flag("--find-rules", asked.find_rules, "Search for a short list of rules that wins")
      ->excludes("--pairing", "--find-pairing")
      ->group(group);
  for (CLI::Option* option :
       {command.add_option("--most-rules", search.most_rules, "Default: 10")
            ->check(CLI::Range(0, 100).description("")),
        command
            .add_option("--enough", search.enough,
                        "End at the first list with at most this many rules")
            ->check(CLI::Range(0, 100).description("")),
        command.add_option("--effort", search.effort, "Default: 1, about 30 s of one core")
            ->check(CLI::Range(1e-6, 1e9).description("")),
        command.add_option("--seed", search.seed, "Another seed makes another search")
            ->check(CLI::Range(0, 1'000'000'000).description(""))})
    option->needs("--find-rules")->group(group);
  add_output(command, arguments);
  command.callback([&] { strategy_command(arguments, asked); });
}

inline CLI::App& add_picture(CLI::App& app, const std::string& name, const std::string& help,
                             Arguments& arguments, AnalysisArguments& asked) {
  CLI::App& command = *add_board_command(app, name, help, arguments);
  add_choice(command, "--to", asked.draw.picture,
             "Default: by the file's ending, or svg. Only a tree can be dot")
      ->each([&](const std::string&) { asked.picture_given = true; });
  command.add_flag("--standalone", asked.draw.standalone, "TikZ as a whole LaTeX document");
  add_output(command, arguments);
  command.callback([&, tree = name == "tree"] { draw_command(arguments, asked, tree); });
  return command;
}

inline void add_analysis_commands(CLI::App& app, Arguments& arguments, AnalysisArguments& asked,
                                  StrategyArguments& strategy) {
  add_board_command(app, "analyze", "Every move's value, brainlessness, parity, proof by symmetry",
                    arguments)
      ->callback([&] { analyze_command(arguments); });
  add_positions(app, arguments, asked);
  add_strategy(app, arguments, strategy);

  CLI::App& draw =
      add_picture(app, "draw", "A picture of a position, in SVG or TikZ", arguments, asked);
  draw.add_flag("--values", asked.draw.values, "Show the nimber after each move");
  draw.add_flag("--proof", asked.proof, "Show the moves that mirror-reverse pairs")
      ->excludes("--values");
  draw.add_flag_callback(
      "--no-names", [&] { asked.draw.names = false; }, "Leave out the names of the vertices");
  draw.add_flag_callback(
      "--no-numbers", [&] { asked.draw.numbers = false; }, "Leave out the numbers of the moves");
  add_picture(app, "tree", "A picture of the game tree, with nimbers", arguments, asked)
      .add_option_function<unsigned>(
          "--depth", [&](unsigned depth) { asked.depth = depth; },
          "Moves to show. Default: as many as stay readable")
      ->check(CLI::Range(0, 1000).description(""));

  CLI::App& play = *add_board_command(app, "play", "Play against perfect play", arguments);
  play.add_option("--as", asked.side, "Your side. Default: the one to move")
      ->check(CLI::IsMember({"first", "second", "both"}));
  play.add_option("--html", asked.html, "Write a page to play in")->type_name("FILE");
  play.add_option("--follow", asked.follow, "Have the program play by this list of rules")
      ->type_name("FILE")
      ->excludes("--html");
  play.callback([&] { play_command(arguments, asked); });
}

}  // namespace cycles::cli
