// Rows of a table that outgrow the memory, and the folders that they have in its workdir.
#include <fmt/format.h>

#include "support/program.hpp"
#include "support/surveys.hpp"

namespace cycles::test {
namespace {

class ALargeRow : public ::testing::Test {
 protected:
  [[nodiscard]] Outcome run_saved(const std::string& arguments) const {
    return run_cycles(fmt::format("{} --memory 8M --workdir {}", arguments, work_.path().string()));
  }
  [[nodiscard]] bool has_folder() const {
    return std::filesystem::exists(work_.path() / "row-1-of-shard-0-of-1");
  }

  const std::string table_ = "table k4 fan:13 fan:3 --winner --threads 2";
  TempFolder work_;
};

TEST_F(ALargeRow, SpillsIsSavedAndResumedAndLeavesNoFolder) {
  EXPECT_THAT(run_cycles(table_ + " --memory 8M").out, HasSubstr("too large"));
  // The first start ends after the small row, and the second within the large one.
  EXPECT_EQ(run_saved(table_ + " --time-limit 0").code, 75);
  const Outcome stopped = run_saved(table_ + " --time-limit 0");
  EXPECT_EQ(stopped.code, 75);
  EXPECT_THAT(stopped.err,
              HasSubstr("time limit; the work is saved in " + work_.path().string() + ","));
  EXPECT_TRUE(has_folder());

  const Outcome finished = run_saved(table_);
  EXPECT_EQ(finished.code, 0) << finished.err;
  EXPECT_THAT(finished.err, HasSubstr("row-1-of-shard-0-of-1/run-"));
  EXPECT_EQ(finished.out, run_cycles(table_).out);
  EXPECT_FALSE(has_folder());

  work_.write("row-1-of-shard-0-of-1/left-by-a-kill", "");
  EXPECT_EQ(run_saved(table_).out, finished.out);
  EXPECT_FALSE(has_folder());
}

TEST_F(ALargeRow, OfAnotherTableIsRefusedAndKept) {
  const std::string flags = " --winner --time-limit 0";
  EXPECT_EQ(run_saved("table fan:13" + flags).code, 75);
  const Outcome refused = run_saved("table fan:14" + flags);
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("another board"));
  EXPECT_THAT(run_saved("table fan:13" + flags).err, HasSubstr("row-0-of-shard-0-of-1/run-"));
}

TEST_F(ALargeRow, IsStillHeldToMaxSeconds) {
  EXPECT_THAT(run_saved("table grid:2x5 --max-seconds 0.001").err, HasSubstr("over --max-seconds"));
}

}  // namespace
}  // namespace cycles::test
