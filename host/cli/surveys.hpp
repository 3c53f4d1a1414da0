// The commands that go through many boards.
#pragma once

#include "cli/commands.hpp"
#include "cycles/games.hpp"

namespace cycles::cli {

struct SurveyArguments {
  TableRequest table;
  CensusRequest census;
  GameRequest game;
  std::vector<std::string> shards;
  std::optional<Shard> shard;
  bool csv = false;
  bool latex = false;
  TableView view;
  std::string heat_map;

  [[nodiscard]] TableFormat format(const Arguments& arguments) const {
    return arguments.json ? TableFormat::json
           : csv          ? TableFormat::csv
           : latex        ? TableFormat::latex
                          : TableFormat::text;
  }
};

void table_command(const Arguments& arguments, const SurveyArguments& survey);
void census_command(const Arguments& arguments, const SurveyArguments& survey);
void game_command(const Arguments& arguments, const SurveyArguments& survey);
void merge_command(const Arguments& arguments, const SurveyArguments& survey);

}  // namespace cycles::cli
