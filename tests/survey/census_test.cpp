#include <fmt/format.h>

#include "cycles/analysis.hpp"
#include "methods/lanes/lanes.hpp"
#include "support/program.hpp"
#include "support/random_boards.hpp"
#include "support/surveys.hpp"

namespace cycles::test {
namespace {

using SmallBoards = OnBackend;
CYCLES_ON_EVERY_BACKEND(SmallBoards);

TEST(ACensus, MatchesTheTotalsOfAnIndependentOne) {
  SurveyOptions survey;
  survey.format = TableFormat::json;
  std::string text;
  survey.write = [&](std::string_view more) { text += more; };
  run_census(up_to(8, Wanted::none), survey);
  const JsonLines lines = json_lines(text);
  const std::vector<TableRow> expected = read_table("census.tsv");
  ASSERT_EQ(lines.size(), expected.size() + 1);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    for (const auto& [key, value] : expected[i])
      EXPECT_EQ(lines[i].at(key).dump(), value) << key << i;
  }
}

TEST_P(SmallBoards, SideBySideAgreeWithTheReference) {
  std::vector<Position> boards;
  std::vector<detail::CompiledRules> rules;
  for (unsigned seed = 0; seed < 200; ++seed) {
    Rng rng(seed);
    boards.emplace_back(random_board(rng, 1 + rng.below(8)));
    rules.push_back(detail::compile_rules(boards.back()));
  }
  Options small_launches = options();
  small_launches.batch = 1;
  detail::Context context(small_launches);
  const auto values = detail::solve_side_by_side(rules, GetParam(), context);
  for (std::size_t i = 0; i < boards.size(); ++i) {
    Options reference;
    reference.method = Method::reference;
    EXPECT_EQ(values[i].value().standard, solve(boards[i], reference).nimber) << i;
    reference.rules = Rules::no_death;
    EXPECT_EQ(values[i]->no_death, solve(boards[i], reference).nimber) << i;
    EXPECT_EQ(values[i]->brainless, find_brainless(boards[i]).value().holds) << i;
  }
}

TEST(ACensus, IsTheSameByEveryMethodOnAnyThreadsAndInLittleMemory) {
  const JsonLines expected = census_of(up_to(7));
  for (const Method method : {Method::automatic, Method::parts, Method::reference}) {
    SurveyOptions survey;
    survey.solve.method = method;
    survey.solve.threads = 3;
    survey.solve.batch = 7;
    EXPECT_EQ(census_of(up_to(7), survey), expected);
  }
  SurveyOptions no_room;
  no_room.solve.backend = Backend::thrust_host;
  no_room.solve.gpu_memory = 100'000;
  EXPECT_EQ(census_of(up_to(7), no_room), expected);
}

std::string all_graphs(int most_vertices, const std::string& edges) {
  return fmt::format("for n in $(seq 2 {}); do {} -cq $n {}; done 2>/dev/null", most_vertices,
                     nauty_tool("geng"), edges);
}

// The counts of graphs by edges. A stream is not thinned out by geng first.
TEST(ACensus, FiltersGiveTheKnownCountsWithAndWithoutGeng) {
  const std::string graphs = run_shell(all_graphs(10, "1:9")).out;
  for (const auto& [flags, counts] : std::map<std::string, std::vector<int>>{
           {"--trees", {1, 1, 2, 3, 6, 11, 23, 47}},
           {"--cacti", {1, 1, 3, 5, 11, 25, 60, 153}},
           {"--bipartite", {1, 1, 2, 4, 7, 17, 36, 94}},
           {"--connectivity 2", {0, 0, 1, 1, 2, 4, 7, 16}},
           {"--connectivity 3", {0, 0, 0, 0, 0, 1, 0, 1, 2}},
           {"--min-degree 3", {0, 0, 0, 0, 0, 1, 0, 1, 2}},
           {"--triangulated --connectivity 2", {0, 0, 1, 0, 1, 1, 1, 2}}}) {
    const std::string command =
        fmt::format("census --winner --json --edges 1..{} {}", counts.size(), flags);
    for (const char* source : {"", " -"}) {
      std::vector<int> found(counts.size());
      for (const nlohmann::json& line : json_lines(run_cycles(command + source, graphs).out)) {
        if (!line["edges"].is_null())
          found.at(line["edges"].get<std::size_t>() - 1) = line["graphs"];
      }
      EXPECT_EQ(found, counts) << flags << source;
    }
  }
}

TEST(ACensus, OfAStreamCountsEachPlanarGraphOnceInAllItsEmbeddings) {
  const std::string expected = run_cycles("census --edges 7").out;
  const std::string graphs = all_graphs(8, "7:7");
  for (const std::string& stream :
       {fmt::format("{0}; {0} | {1} -q; echo D~{{", graphs, nauty_tool("ranlabg")),
        fmt::format("{} | {} -pq", graphs, nauty_tool("planarg"))}) {
    const Outcome outcome = run_shell(fmt::format("({}) | {} census -", stream, program_path()));
    EXPECT_EQ(outcome.out, expected) << outcome.err;
    EXPECT_EQ(outcome.code, 0);
  }
}

TEST(ACensus, GoesOnPastABadLineAndSaysSo) {
  const Outcome outcome = run_cycles("census - --csv", "C~\nC\nBw\n");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("standard input:2"));
  EXPECT_THAT(outcome.out, HasSubstr("\nall,2,2,"));
}

TEST(ACensus, ListsHitsThatSolveAndDrawReadBack) {
  const std::string hits = run_cycles("census --edges 6..7 --find breakers --json").out;
  const Outcome solved = run_cycles("solve - --json", hits);
  EXPECT_EQ(solved.code, 0) << solved.err;
  ASSERT_EQ(json_lines(solved.out).size(), 18);
  for (const nlohmann::json& game : json_lines(solved.out)) {
    const Position again = position_of(game["board"]);
    EXPECT_NE(solve(again, {}).mover_wins, again.markable_edges() % 2 == 1);
    EXPECT_EQ(game["nimber"], solve(again, {}).nimber.value());
  }
  const std::string first = run_cycles("census --edges 1..12 --find breakers --first --json").out;
  EXPECT_EQ(first, hits.substr(0, first.find("\"item\"")) + first.substr(first.find("\"item\"")));
  EXPECT_THAT(run_cycles("draw -", first).out, HasSubstr("<svg"));
}

TEST(ACensus, FindsTheLargestNimbersAndTheBrainlessBoards) {
  const JsonLines all = census_of(up_to(8));
  const auto those = [&](const char* key, const nlohmann::json& value) {
    JsonLines some = all;
    std::erase_if(some, [&](const nlohmann::json& game) { return game[key] != value; });
    return some;
  };
  EXPECT_EQ(census_of(up_to(8, Wanted::brainless)), those("brainless", true));
  EXPECT_EQ(census_of(up_to(8, Wanted::largest)), those("nimber", 3));
  SurveyOptions no_death;
  no_death.solve.rules = Rules::no_death;
  EXPECT_EQ(census_of(up_to(8, Wanted::largest), no_death), those("no_death_nimber", 4));
}

TEST(ASpelledBoard, ReadsLettersOrDottedNamesAndRefusesTheRest) {
  EXPECT_EQ(position_of("cells:abc,acd+ae").markable_edges(), 5);
  EXPECT_EQ(position_of("cells:10.11.12+10.13").board().vertices().size(), 4);
  EXPECT_TRUE(position_of("cells:+abca").board().cells().empty());
  for (const char* spec : {"cells:", "cells:ab", "cells:abc+", "cells:abc+a", "cells:a-b-c",
                           "cells:abc+ad+ae", "cells:+aa"})
    EXPECT_THAT(error_of([&] { position_of(spec); }), HasSubstr(spec));
}

}  // namespace
}  // namespace cycles::test
