// The flags of `game`. Like flags.hpp, only main.cpp includes this.
#pragma once

#include "cli/survey_flags.hpp"

namespace cycles::cli {

inline void add_game(CLI::App& app, Arguments& arguments, SurveyArguments& survey) {
  CLI::App& command = *app.add_subcommand("game", "Other games: Nim, Hackenbush, Roads and more");
  GameRequest& game = survey.game;
  std::string names;
  for (const std::string_view name : game_names()) names += std::string(name) + ", ";
  command.add_option("NAME", game.game, names + "or matrix")->required();
  command
      .add_option_function<std::vector<std::string>>(
          "INPUT",
          [&](const std::vector<std::string>& words) {
            for (const std::string& word : words)
              game.input += (game.input.empty() ? "" : " ") + word;
          },
          "The position. Ranges such as D1..40 make a table")
      ->required();
  command
      .add_option_function<std::string>(
          "--rules",
          [&](const std::string& word) {
            game.play = static_cast<Play>(index_of("--rules", word, kNames<Play>));
          },
          "Default: normal, but misere for notakto")
      ->type_name("normal|misere");
  command.add_flag_callback(
             "--misere", [&] { game.play = Play::misere; }, "As --rules misere")
      ->excludes("--rules");
  command.add_flag("--partizan", game.partizan, "In roads, Left turns left and Right turns right");
  command
      .add_option_function<std::string>(
          "--first",
          [&](const std::string& word) {
            static constexpr std::array<std::string_view, 4> kSides{"left", "right", "knotter",
                                                                    "unknotter"};
            game.first = static_cast<Side>(index_of("--first", word, kSides) % 2);
          },
          "Name the winner when this side starts")
      ->type_name("left|right|knotter|unknotter");
  add_ranges(command, survey.table);
  add_logging(command, arguments);
  add_table_formats(command, survey);
  add_backend(command, arguments.options);
  add_without(command, arguments.options)->type_name("symmetry,split")->group("Engine");
  add_resources(command, arguments.options);
  command.callback([&] { game_command(arguments, survey); });
}

}  // namespace cycles::cli
