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

std::set<fs::path> packs_in(const fs::path& workdir) {
  std::set<fs::path> packs;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(workdir)) {
    if (entry.path().extension() == ".pack") packs.insert(entry.path());
  }
  return packs;
}

/// Parts goes on to the same digests. A table starts again in today's form.
TEST(WorkdirsOfFormat1, EndWithTheAnswersOfTheReleaseThatMadeThem) {
  const std::vector<TableRow> runs = read_table("workdirs-format-1/runs.tsv");
  ASSERT_EQ(runs.size(), 8);
  for (const TableRow& row : runs) {
    SCOPED_TRACE(row.at("name"));
    const TempFolder folder;
    const fs::path workdir = copy_of(row.at("name"), folder);
    const bool by_parts = row.at("name").starts_with("parts");
    const std::string command =
        fmt::format("{} --digest --json --workdir '{}'", row.at("command"), workdir.string());
    const Outcome stopped = run_cycles(command + " --time-limit 0");
    EXPECT_EQ(stopped.code, 75);
    EXPECT_THAT(stopped.err, HasSubstr(by_parts ? "going on" : "starts again"));
    const Outcome outcome = run_cycles(command);
    EXPECT_THAT(outcome.err, HasSubstr("going on"));
    const auto result = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(result.at("winning_moves").dump(), row.at("winning_moves"));
    if (by_parts) {
      EXPECT_EQ(result.at("runs").at(0).at("levels").dump(), row.at("levels"));
    }
    if (fs::exists(workdir / "run-store")) {
      EXPECT_TRUE(verify_store(workdir, true, 300, {}).full);
    }
  }
}

TEST(WorkdirsOfFormat1, KeepTheirPacksUntilTheFirstNewSave) {
  const TempFolder folder;
  const std::atomic<bool> stop = true;
  Options options;
  options.winner_only = true;
  options.method = Method::blocks;
  options.workdir = copy_of("blocks-backward", folder);
  options.stop = &stop;
  const std::set<fs::path> before = packs_in(options.workdir);
  const std::string state = read_file(fs::path(options.workdir) / "run-no-death-1" / "state");
  EXPECT_THAT(error_of<Stopped>([&] { solve(position_of("house:3"), options); }),
              HasSubstr("classes"));
  EXPECT_EQ(packs_in(options.workdir), before);
  EXPECT_EQ(read_file(fs::path(options.workdir) / "run-no-death-1" / "state"), state);
  options.stop = nullptr;
  solve(position_of("house:3"), options);
  EXPECT_THAT(packs_in(options.workdir), IsEmpty());
}

TEST(ATableStoreOfFormat1, AnswersAfreshUntilTheSolveThatMadeItConvertsIt) {
  const TempFolder folder;
  const std::string store = folder.path() / "store";
  fs::copy(data_folder() / "stores-format-1" / "blocks", store, fs::copy_options::recursive);
  const Outcome checked = run_cycles("verify --full " + store);
  EXPECT_EQ(checked.code, 0) << checked.err;
  EXPECT_THAT(checked.out, ::testing::AllOf(HasSubstr("fresh solve"), HasSubstr("not read")));
  const Outcome before = run_cycles("positions " + store);
  EXPECT_THAT(run_cycles("solve " + store).err, HasSubstr("older form"));
  EXPECT_EQ(run_cycles(fmt::format("solve {0} --workdir {0} --keep", store)).code, 0);
  EXPECT_EQ(run_cycles("solve " + store).err, "");
  EXPECT_TRUE(verify_store(store, true, 100, {}).full);
  EXPECT_EQ(run_cycles("positions " + store).out, before.out);
  EXPECT_GT(before.out.size(), 1000);
}

TEST(WorkdirsOfFormat1, GoOnAcrossRanks) {
  const TempFolder folder;
  const Position position = position_of("house:3");
  Options options;
  options.winner_only = true;
  const Result expected = solve(position, options);
  options.method = Method::blocks;
  options.workdir = copy_of("blocks-backward", folder);
  const Result found = solve_on_ranks(position, options, 3);
  EXPECT_EQ(found.winning_moves, expected.winning_moves);
  EXPECT_EQ(found.runs.at(0).ranks, 3);
}

}  // namespace
}  // namespace cycles::test
