// The flags of `game`. Like flags.hpp, only main.cpp includes this.
#pragma once

#include "cli/survey_flags.hpp"

namespace cycles::cli {

/// Takes `nim 3 4 5` unquoted, and a matrix that starts like a flag. Rows or lines that were joined
/// with spaces would be another game.
inline void join_extras(const std::vector<std::string>& words, GameRequest& game) {
  for (const std::string& word : words) {
    if (word == "--") continue;
    if (word.starts_with("--"))
      throw InputError(detail::quoted(word) + " is no flag of game (see --help)");
    if (!game.input.empty() && (game.game == "matrix" || game.game == "roads"))
      throw InputError("give the position in one pair of quotes, with ; between its rows or lines");
    game.input += (game.input.empty() ? "" : " ") + word;
  }
}

inline void add_game(CLI::App& app, Arguments& arguments, SurveyArguments& survey) {
  CLI::App& command = *app.add_subcommand("game", "Other games: Nim, Hackenbush, Roads and more");
  GameRequest& game = survey.game;
  std::string names;
  for (const std::string_view name : game_names()) names += std::string(name) + ", ";
  command.add_option("NAME", game.game, names + "or matrix")->required();
  command.add_option("INPUT", game.input,
                     "The position, in quotes. Ranges such as D1..40 make a table");
  command.allow_extras();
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
  command.callback([&] {
    join_extras(command.remaining(), game);
    game_command(arguments, survey);
  });
}

}  // namespace cycles::cli
