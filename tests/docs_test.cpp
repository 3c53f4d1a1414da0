// Runs what the manual tells its readers to run.
#include <fmt/format.h>

#include "support/program.hpp"

namespace cycles::test {
namespace {

namespace fs = std::filesystem;

/// The code blocks of one language.
std::vector<std::string> blocks_in(const std::string& page, const std::string& language) {
  std::vector<std::string> blocks;
  const std::string fence = "```" + language + '\n';
  for (std::size_t at = 0; (at = page.find(fence, at)) != std::string::npos;) {
    at += fence.size();
    blocks.push_back(page.substr(at, page.find("```", at) - at));
  }
  return blocks;
}

TEST(TheManual, HasCommandsThatRunAndBoardsThatRead) {
  const fs::path root = data_folder().parent_path().parent_path();
  std::vector<fs::path> pages{root / "README.md"};
  for (const auto& entry : fs::directory_iterator(root / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  int blocks = 0;
  for (const fs::path& path : pages) {
    const std::string page = read_file(path);
    const TempFolder folder;
    for (const std::string& commands : blocks_in(page, "sh")) {
      const Outcome outcome =
          run_shell(fmt::format("set -e; cd '{}'; PATH='{}':$PATH\n{}", folder.path().string(),
                                fs::path(program_path()).parent_path().string(), commands));
      EXPECT_EQ(outcome.code, 0) << path << '\n' << commands << outcome.err;
      ++blocks;
    }
    for (const std::string& board : blocks_in(page, "board"))
      EXPECT_GT(parse(board).markable_edges(), 0);
  }
  EXPECT_GT(blocks, 10);
}

TEST(TheManual, ShowsTheCodeOfItsExampleGameAsItIsCompiled) {
  const fs::path root = data_folder().parent_path().parent_path();
  const std::vector<std::string> blocks =
      blocks_in(read_file(root / "docs/adding-a-game.md"), "cpp");
  ASSERT_EQ(blocks.size(), 2);
  EXPECT_THAT(read_file(root / "host/games/kayles.hpp"), HasSubstr(blocks[0]));
  EXPECT_THAT(read_file(root / "host/games/kayles.cpp"), HasSubstr(blocks[1]));
}

}  // namespace
}  // namespace cycles::test
