#include <nlohmann/json.hpp>

#include "cycles/devices.hpp"
#include "support/program.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

using Json = nlohmann::json;

Json json_of(const std::string& arguments, const std::string& input = {}) {
  const Outcome outcome = run_cycles(arguments + " --json", input);
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 1);
  return Json::parse(outcome.out);
}

void expect_failure(const std::string& arguments, int code, const std::string& message) {
  const Outcome outcome = run_cycles(arguments);
  EXPECT_EQ(outcome.code, code) << arguments;
  EXPECT_EQ(outcome.out, "") << arguments;
  EXPECT_THAT(outcome.err, HasSubstr(message)) << arguments;
}

TEST(Cli, SolvesTheTwoStoryHouse) {
  const Outcome outcome = run_cycles("solve two-story-house");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, HasSubstr("the first player wins"));
  EXPECT_THAT(outcome.out, HasSubstr("1 (standard rules)"));
  EXPECT_THAT(outcome.out, HasSubstr("all 18 opening moves win"));
}

TEST(Cli, JsonHasTheDocumentedKeys) {
  Json result = json_of("solve triangle-with-rogue --rules no-death --method blocks");
  EXPECT_TRUE(result["seconds"].is_number());
  EXPECT_GT(result["peak_bytes"], 0);
  EXPECT_EQ(result["version"], version());
  for (const char* key : {"seconds", "peak_bytes", "version"}) result.erase(key);
  EXPECT_EQ(result, Json::parse(R"({"board":"triangle-with-rogue","edges":4,"markable_edges":3,
      "cells":[["a","b","c"]],"edge_list":[["a","b"],["b","c"],["c","a"],["a","d"]],"free":[],
      "other_embeddings":false,"played":[],"rules":"no-death","to_move":"first","outcome":"N",
      "winner":"first","nimber":2,"winning_moves":["b>c","c>b"],"method":"blocks","backend":"cpu"})"));
}

TEST(Cli, CountsTheWinnerFromTheEmptyBoard) {
  const Json result = json_of("solve --moves a:b two-story-house --winner");
  EXPECT_EQ(result["played"], Json::array({"a>b"}));
  EXPECT_EQ(result["to_move"], "second");
  EXPECT_EQ(result["outcome"], "P");
  EXPECT_EQ(result["winner"], "first");
  EXPECT_TRUE(result["nimber"].is_null());
}

TEST(Cli, ReadsAFileStandardInputAndItsOwnResult) {
  const TempFolder folder;
  const std::string text = "cell a b c\npath a d e a\n";
  const Outcome outcome = run_cycles("solve --json " + folder.write("closed.board", text));
  EXPECT_THAT(outcome.err, HasSubstr("note: "));
  EXPECT_EQ(Json::parse(outcome.out)["nimber"], 2);
  EXPECT_EQ(json_of("solve - --rules no-death", text)["nimber"], 3);
  EXPECT_EQ(json_of("solve - --method reference", outcome.out)["nimber"], 2);
}

TEST(Cli, InfoDescribesWithoutSolving) {
  const Json info = json_of("info grid:4x4 --memory 1G --threads 3");
  EXPECT_EQ(info["edges"], 40);
  EXPECT_EQ(info["symmetries"], 8);
  EXPECT_EQ(info["prediction"]["threads"], 3);
  EXPECT_EQ(info["prediction"]["winner"]["fits"], false);
  EXPECT_THAT(run_cycles("info two-story-house").out, HasSubstr("a b g, b c f g, c d e f"));
  EXPECT_THAT(run_cycles("info grid:20x20").out, HasSubstr("Out of reach"));
}

TEST(Cli, BadInputExitsWith2) {
  const TempFolder folder;
  expect_failure("solve " + folder.write("bad.board", "cell a b c\nedge b b"), 2, "bad.board:2: ");
  expect_failure("solve two-storey-house", 2, "did you mean two-story-house?");
  expect_failure("solve grid:2", 2, "grid:RxC");
  expect_failure("solve k4 --moves 'a>b b>a'", 2, "--moves: move 2 (b>a): ");
  expect_failure("solve k4 --rules misery", 2, "did you mean misere?");
  expect_failure("solve k4 --memory lots", 2, "--memory");
  expect_failure("solve k4 --threads 0", 2, "--threads");
  expect_failure("solve k4 --fast", 2, "--fast");
  expect_failure("solve", 2, "BOARD");
  expect_failure("slove k4", 2, "did you mean solve?");
  expect_failure("", 2, "solve");
}

TEST(Cli, NamesFlagsWhereTheLibraryNamesOptions) {
  expect_failure("solve house:7 --method parts --memory 64M", 3, "would fit: --method auto, or --");
  expect_failure("solve k4 --save-every 1m", 2,
                 "--keep, --save-every and --time-limit need --workdir");
  expect_failure("table theta:a,2,3", 2, "such as --for a=1..5");
  expect_failure("solve k4 --fold '`memory`'", 2, "--fold `memory`: ");
}

TEST(Cli, ALimitExitsWith3) {
  expect_failure("solve grid:3x3 --memory 2M", 3, "memory");
  expect_failure("solve grid:20x20", 3, "markable edges");
}

TEST(Cli, CudaWithoutAGpuExitsWith3AndTheReason) {
  if (gpu_status().usable) GTEST_SKIP() << "skipped: there is a GPU";
  expect_failure("solve k4 --backend cuda", 3, gpu_status().description);
}

TEST(Cli, AResultThatCannotBeWrittenExitsWith1) {
  expect_failure("solve k4 >/dev/full", 1, "standard output");
}

TEST(Cli, ListsBoardsAndItsVersion) {
  EXPECT_THAT(run_cycles("boards").out, HasSubstr("closed-butterfly"));
  EXPECT_THAT(run_cycles("--version").out, HasSubstr(std::string(version())));
  EXPECT_EQ(run_cycles("solve --help").code, 0);
}

}  // namespace
}  // namespace cycles::test
