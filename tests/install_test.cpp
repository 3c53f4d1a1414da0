// What `cmake --install` puts in place, used from there.
#include <fmt/format.h>

#include "support/program.hpp"

namespace cycles::test {
namespace {

TEST(AnInstallation, SolvesAfterAMoveAndLinksIntoAnOutsideProject) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "an outside project has no sanitizer run-time";
#endif
  const TempFolder folder;
  const Outcome outcome = run_shell(fmt::format(
      "set -e; cd {0}; {1} --install {2} --prefix first >&2; mv first moved\n"
      "moved/bin/cycles solve two-story-house\n"
      "[ \"$(moved/bin/cycles --version)\" = \"$({2}/cycles --version)\" ]\n"
      "{1} -S moved/share/doc/cycles/examples -B mine -GNinja -DCMAKE_PREFIX_PATH=$PWD/moved >&2\n"
      "{1} --build mine >&2; mine/who_wins; cat moved/share/man/man1/cycles.1",
      folder.path().string(), CYCLES_CMAKE,
      std::filesystem::path(program_path()).parent_path().string()));
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("all 18 opening moves win"));
  EXPECT_THAT(outcome.out, HasSubstr("The first player wins"));
  EXPECT_THAT(outcome.out, HasSubstr(".TH CYCLES 1"));
}

TEST(ABuild, NamesAllThatItLacksAndTheLineThatInstallsIt) {
  const TempFolder folder;
  const Outcome outcome = run_shell(
      fmt::format("{} -S {} -B {} -GNinja -DCYCLES_CUDA=OFF -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON "
                  "-DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON",
                  CYCLES_CMAKE, (data_folder() / "../..").string(), folder.path().string()));
  EXPECT_NE(outcome.code, 0);
  EXPECT_THAT(outcome.err, HasSubstr("sudo apt-get install libfmt-dev libtbb-dev\n"));
}

TEST(TheManPage, NamesEveryCommand) {
  const std::string page = read_file(data_folder() / "../../docs/cycles.1");
  const std::size_t start = page.find(".SH COMMANDS");
  const std::string commands = page.substr(start, page.find(".SH OPTIONS") - start);
  std::istringstream names(
      run_shell(program_path() +
                R"( --help | sed -n '/^Subcommands/I,$s/^  \([a-z][a-z]*\) .*/\1/p')")
          .out);
  int count = 0;
  for (std::string name; names >> name; ++count)
    EXPECT_THAT(commands, ::testing::ContainsRegex("\\.BR? [^\n]*" + name));
  EXPECT_GT(count, 12);
}

}  // namespace
}  // namespace cycles::test
