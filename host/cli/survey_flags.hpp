// The flags of the commands in surveys.hpp. Like flags.hpp, only main.cpp includes this.
#pragma once

#include "cli/flags.hpp"
#include "cli/surveys.hpp"

namespace cycles::cli {

inline CountRange parse_counts(std::string_view text) {
  const char* const advice = "give a number, or a rising range such as 1..8";
  const auto [least, most] = parse_two(text, "..", advice);
  if (least > most) throw InputError(advice);
  return {least, most};
}

inline Shard parse_shard(std::string_view text) {
  const char* const advice = "give K/N, with K from 0 to N-1 or from 1 to N";
  const auto [index, count] = parse_two(text, "/", advice);
  if (text.find('/') == std::string_view::npos || count == 0 || index > count)
    throw InputError(advice);
  return {index % count, count};
}

inline void add_table_formats(CLI::App& command, SurveyArguments& survey) {
  command.add_flag("--csv", survey.csv, "Print CSV")->excludes("--json");
  command.add_flag("--latex", survey.latex, "Print a LaTeX tabular")->excludes("--json", "--csv");
}

inline void add_survey_flags(CLI::App& command, Arguments& arguments, SurveyArguments& survey) {
  const std::string group = "Long runs";
  add_question(command, arguments);
  add_table_formats(command, survey);
  add_parsed(command, "--shard", survey.shard, parse_shard, "K/N",
             "Do one Nth of the work; merge joins the shards")
      ->group(group);
  command.add_option("--workdir", arguments.options.workdir, "Save work here, and go on from it")
      ->type_name("DIR")
      ->group(group);
  add_time(command, "--time-limit", arguments.options.time_limit, "Then save, and exit with 75")
      ->group(group);
  add_engine(command, arguments.options);
  add_resources(command, arguments.options);
}

inline void add_ranges(CLI::App& command, TableRequest& table) {
  command.add_option("--for", table.ranges, "Ranges for letters: a=1..5,b=a..9..2")
      ->type_name("LIST")
      ->allow_extra_args(false);
  command.add_option("--where", table.conditions, "Only rows where this holds: 'a<=b'")
      ->allow_extra_args(false);
}

inline void add_table_views(CLI::App& command, SurveyArguments& survey) {
  const std::string group = "Showing a table";
  TableView& view = survey.view;
  command.add_flag("--periods", view.periods, "The periods observed along each letter")
      ->group(group);
  command
      .add_option("--heat-map", survey.heat_map,
                  "Draw two or three letters, in FILE.svg or FILE.tex")
      ->type_name("FILE")
      ->group(group);
  command.add_flag("--standalone", view.standalone, "TikZ as a whole LaTeX document")
      ->needs("--heat-map")
      ->group(group);
  command.add_flag("--plain", view.plain, "A grid of numbers alone, with no marks or words")
      ->group(group);
  command.add_flag("--labels", view.labels, "Name the rogue edges in CSV too")->group(group);
}

inline void add_table(CLI::App& app, Arguments& arguments, SurveyArguments& survey) {
  CLI::App& command = *app.add_subcommand("table", "Solve a family over ranges, such as fan:3..11");
  TableRequest& table = survey.table;
  command.add_option("SPEC", table.specs, "Families with ranges, or any other boards")->required();
  add_ranges(command, table);
  add_parsed(
      command, "--rogues", table.rogues,
      [](std::string_view text) { return text == "all" ? CountRange{0, ~0U} : parse_counts(text); },
      "all|N|A..B", "Every placing of this many rogue edges, up to symmetry");
  command.add_option("--moves", arguments.moves, "Moves played so far on each board: \"a>b c>d\"")
      ->allow_extra_args(false);
  command.add_flag("--brainless", table.brainless, "Show whether every play has the same winner");
  command.add_flag("--proofs", table.proofs,
                   "Show who wins by a proof by symmetry, if there is one");
  command.add_flag("--grid", table.grid, "One range down and one across");
  add_time(command, "--max-seconds", table.max_seconds,
           "Mark rows predicted to take longer as too large");
  add_table_views(command, survey);
  add_survey_flags(command, arguments, survey);
  add_reading(command, arguments.reading);
  command.callback([&] {
    table.one_game = command.count("--embeddings") > 0;
    table_command(arguments, survey);
  });
}

inline void add_census(CLI::App& app, Arguments& arguments, SurveyArguments& survey) {
  CLI::App& command =
      *app.add_subcommand("census", "Solve every game of a size, or of a stream of graphs");
  CensusRequest& census = survey.census;
  command.add_option("FILE", census.source,
                     "Graphs, such as graph6 or planar_code; - for standard input");
  add_parsed(command, "--edges", census.edges, parse_counts, "N|A..B",
             "Every connected graph with this many edges");
  add_choice(command, "--find", census.wanted, "List these games; breakers break parity");
  add_choices(command, "--count", census.counted, "Count these too: mirror, pairing, shapes");
  command.add_flag("--first", census.first, "End at the first of them");
  const std::string group = "Filters";
  CensusFilter& filter = census.filter;
  command.add_option("--min-degree", filter.min_degree, "No vertex has fewer edges")
      ->check(CLI::Range(0, 5).description(""))
      ->group(group);
  command.add_option("--connectivity", filter.connectivity, "2 for 2-connected, and so on")
      ->check(CLI::Range(0, 5).description(""))
      ->group(group);
  command.add_flag("--bipartite", filter.bipartite, "No odd cycle")->group(group);
  command
      .add_flag("--triangulated", filter.triangulated,
                "Every bounded face is a triangle, and there is one")
      ->group(group);
  command.add_flag("--trees", filter.trees, "No cycle")->group(group);
  command.add_flag("--cacti", filter.cacti, "No edge is on two cycles")->group(group);
  add_choice(command, "--format", arguments.reading.format,
             "Of the file. Default: told by the content");
  add_survey_flags(command, arguments, survey);
  command.callback([&] { census_command(arguments, survey); });
}

inline void add_surveys(CLI::App& app, Arguments& arguments, SurveyArguments& survey) {
  add_table(app, arguments, survey);
  add_census(app, arguments, survey);
  CLI::App& merge = *app.add_subcommand("merge", "Join the shards of a table or a census");
  merge.add_option("SHARD", survey.shards, "Files of --shard K/N --json, or their --workdir")
      ->required();
  merge.add_flag("--json", arguments.json, "Print JSON, one line for each result");
  merge.add_flag("--quiet", arguments.quiet, "Changes nothing here");
  add_table_formats(merge, survey);
  add_table_views(merge, survey);
  merge.callback([&] { merge_command(arguments, survey); });
}

}  // namespace cycles::cli
