#include <nlohmann/json.hpp>

#include "cycles/devices.hpp"
#include "support/program.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

using Json = nlohmann::json;

TEST(Bench, TimesEachMethodBackEndAndPlacement) {
  const Outcome outcome =
      run_cycles("bench house:3 --json --quiet --repeats 1 --threads 2 --memory 64M");
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const Json report = Json::parse(outcome.out);
  EXPECT_EQ(report["hardware"]["gpu"].is_null(), !gpu_status().usable);
  std::map<std::string, int> rows;
  for (const Json& row : report["rows"]) {
    ++rows[row["backend"]];
    EXPECT_GT(row["seconds"], 0);
    EXPECT_EQ(row["copy_seconds"] > 0, row["backend"] != "cpu");
    EXPECT_EQ(row["speed_up"].is_number(), row["backend"] != "cpu");
    EXPECT_EQ(row["scaling"].is_number(),
              row["backend"] == "cpu" && row["threads"] == 2 && row["method"] != "auto");
  }
  EXPECT_EQ(rows["cpu"], 5);
  EXPECT_EQ(rows["thrust-host"], 4);
  EXPECT_EQ(rows["cuda"], gpu_status().usable ? 4 : 0);
}

TEST(Bench, SaysWhenThereIsNoGpuAndWhatItLeftOut) {
  const Outcome outcome = run_cycles("bench k4 grid:4x4 --backends cpu --repeats 1 --memory 64M");
  EXPECT_THAT(outcome.out, HasSubstr(gpu_status().usable ? gpu_status().description : "GPU: none"));
  EXPECT_THAT(outcome.out, HasSubstr("All answers agree"));
  EXPECT_THAT(outcome.out, HasSubstr("too large: 3 rows"));
}

TEST(Bench, KeepsABoardsNameAsTextInCsvAndSvg) {
  const TempFolder folder;
  const std::string board = folder.write("odd.board", "name =1+1, \"<b>\"\ncell a b c\n");
  const std::string svg = folder.path() / "plot.svg";
  const Outcome outcome =
      run_cycles("bench --csv --repeats 1 --methods parts --memory 64M --svg " + svg + " " + board);
  EXPECT_THAT(outcome.out, HasSubstr("\n\"'=1+1, \"\"<b>\"\"\",3,parts,cpu,"));
  EXPECT_THAT(read_file(svg), HasSubstr("&#60;b&#62;"));
}

TEST(Bench, RefusesAFileThatItCannotWriteBeforeItStarts) {
  const Outcome outcome = run_cycles("bench --svg /no/such/folder/plot.svg");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_EQ(outcome.err, "cycles: error: /no/such/folder/plot.svg: No such file or directory\n");
}

}  // namespace
}  // namespace cycles::test
