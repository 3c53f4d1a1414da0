// Writes that fail only when their file is closed.
#include <fmt/format.h>

#include "support/program.hpp"

namespace cycles::test {
namespace {

Outcome run_with_failing_close(const std::string& ending, const std::string& arguments) {
  return run_on_failing_disk("FAILING_CLOSE=" + ending, arguments);
}

TEST(AFailedClose, FailsASaveBeforeItsRecordIsInPlace) {
  for (const std::string ending : {".pack", "state.tmp"}) {
    const TempFolder folder;
    const std::string solve =
        "solve house:4 --winner --method parts --time-limit 0 --workdir " + folder.path().string();
    ASSERT_EQ(run_cycles(solve).code, 75);
    const std::filesystem::path state = folder.path() / "run-no-death-1/state";
    const std::string saved = read_file(state);
    const Outcome outcome = run_with_failing_close(ending, solve);
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.err, HasSubstr(ending + ": Disk quota exceeded"));
    EXPECT_EQ(read_file(state), saved);
  }
}

TEST(AFailedClose, FailsASurveyThatEndsOrStops) {
  for (const char* limit : {"", " --time-limit 0"}) {
    const TempFolder folder;
    const Outcome outcome = run_with_failing_close(
        ".survey", "table line:1..9 --threads 1 --workdir " + folder.path().string() + limit);
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.err, HasSubstr(".survey: Disk quota exceeded"));
  }
}

TEST(AFailedClose, OfTheResultExitsWith1) {
  const TempFolder folder;
  for (const std::string command : {"solve k4", "table cycle:2..3"}) {
    const Outcome outcome =
        run_with_failing_close("result", command + " >" + (folder.path() / "result").string());
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.err, HasSubstr("standard output: Disk quota exceeded"));
  }
}

}  // namespace
}  // namespace cycles::test
