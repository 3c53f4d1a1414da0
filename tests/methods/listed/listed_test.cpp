// Workdirs that release 0.1.0 left half done. tests/data/workdirs-format-1/runs.tsv gives the
// command of each, and what that release printed at the end of an unbroken run.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cycles/store.hpp"
#include "support/program.hpp"
#include "support/thread_ranks.hpp"

namespace cycles::test {
namespace {

namespace fs = std::filesystem;

fs::path copy_of(const std::string& name, const TempFolder& folder) {
  fs::copy(data_folder() / "workdirs-format-1" / name, folder.path() / name,
           fs::copy_options::recursive);
  return folder.path() / name;
}

TEST(WorkdirsOfFormat1, GoOnToTheDigestsOfTheReleaseThatMadeThem) {
  const std::vector<TableRow> runs = read_table("workdirs-format-1/runs.tsv");
  ASSERT_EQ(runs.size(), 8);
  for (const TableRow& row : runs) {
    SCOPED_TRACE(row.at("name"));
    const TempFolder folder;
    const fs::path workdir = copy_of(row.at("name"), folder);
    const std::string command =
        fmt::format("{} --digest --json --workdir '{}'", row.at("command"), workdir.string());
    EXPECT_EQ(run_cycles(command + " --time-limit 0").code, 75);
    const Outcome outcome = run_cycles(command);
    EXPECT_THAT(outcome.err, HasSubstr("going on"));
    const auto result = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(result.at("winning_moves").dump(), row.at("winning_moves"));
    EXPECT_EQ(result.at("runs").at(0).at("levels").dump(), row.at("levels"));
    if (fs::exists(workdir / "run-store")) {
      EXPECT_GT(verify_store(workdir, true, 300, {}).positions, 0);
    }
  }
}

TEST(WorkdirsOfFormat1, GoOnAcrossRanks) {
  const TempFolder folder;
  const Position position = position_of("house:3");
  Options options;
  options.winner_only = true;
  const Result expected = solve(position, options);
  options.workdir = copy_of("blocks-backward", folder);
  const Result found = solve_on_ranks(position, options, 3);
  EXPECT_EQ(found.winning_moves, expected.winning_moves);
  EXPECT_EQ(found.runs.at(0).inner_edges, 5);
}

}  // namespace
}  // namespace cycles::test
