// Runs what the manual tells its readers to run.
#include <fmt/format.h>

#include <span>

#include "support/program.hpp"

namespace cycles::test {
namespace {

namespace fs = std::filesystem;

fs::path project_root() { return data_folder().parent_path().parent_path(); }

struct CodeBlock {
  std::string language;
  std::string text;
};

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);)
    lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
  return lines;
}

std::vector<CodeBlock> blocks_in(const fs::path& page) {
  std::vector<CodeBlock> blocks;
  bool inside = false;
  for (const std::string& line : lines_of(read_file(page))) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (inside) blocks.push_back({line.substr(3), ""});
    } else if (inside) {
      blocks.back().text += line + '\n';
    }
  }
  return blocks;
}

/// In `shown`, three dots stand for any text.
bool line_fits(std::string_view shown, std::string_view line) {
  const std::size_t dots = shown.find("...");
  if (dots == std::string_view::npos) return shown == line;
  for (std::size_t rest = dots; line.starts_with(shown.substr(0, dots)) && rest <= line.size();
       ++rest) {
    if (line_fits(shown.substr(dots + 3), line.substr(rest))) return true;
  }
  return false;
}

/// A line of three dots stands for any number of lines.
bool fits(std::span<const std::string> shown, std::span<const std::string> lines) {
  if (shown.empty()) return lines.empty();
  for (std::size_t skipped = 0; shown[0] == "..." && skipped <= lines.size(); ++skipped) {
    if (fits(shown.subspan(1), lines.subspan(skipped))) return true;
  }
  return !lines.empty() && line_fits(shown[0], lines[0]) &&
         fits(shown.subspan(1), lines.subspan(1));
}

TEST(TheManual, IsHeldToItsOutputLineByLine) {
  const auto check = [](const char* shown) {
    return fits(lines_of(shown), lines_of("one\ntwo 2 s\nthree"));
  };
  EXPECT_TRUE(check("one\ntwo ... s\n..."));
  EXPECT_TRUE(check("...\nthree\n..."));
  EXPECT_FALSE(check("one\ntwo ... s"));
  EXPECT_FALSE(check("one\ntwo ... ms\nthree"));
}

std::vector<std::string> page_names() {
  std::vector<std::string> names{"README.md", "CHANGELOG.md"};
  std::error_code absent;  // The GPU kit has no manual.
  for (const auto& entry : fs::directory_iterator(project_root() / "docs", absent)) {
    if (entry.path().extension() == ".md") names.push_back("docs" / entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

/// The commands of a page run one after another, in one folder.
class Page : public ::testing::TestWithParam<std::string> {
 protected:
  [[nodiscard]] Outcome run(const std::string& commands) const {
    return run_shell(fmt::format("exec 2>&1; cd '{}'; PATH='{}':$PATH\n{}", folder_.path().string(),
                                 fs::path(program_path()).parent_path().string(), commands));
  }

  void expect_output(const std::string& session) const {
    const std::vector<std::string> lines = lines_of(session);
    for (auto command = lines.begin(); command != lines.end();) {
      const auto end = std::find_if(command + 1, lines.end(),
                                    [](const std::string& line) { return line.starts_with("$ "); });
      const std::string output = run(command->substr(2)).out;
      EXPECT_TRUE(fits({command + 1, end}, lines_of(output))) << *command << '\n' << output;
      command = end;
    }
  }

 private:
  TempFolder folder_;
};
INSTANTIATE_TEST_SUITE_P(, Page, ::testing::ValuesIn(page_names()), [](const auto& page) {
  std::string name = fs::path(page.param).stem();
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST_P(Page, ShowsTrueOutputAndLinksToFilesThatExist) {
  const fs::path page = project_root() / GetParam();
  for (const auto& [language, text] : blocks_in(page)) {
    if (language == "console") expect_output(text);
    if (language == "sh") {
      const Outcome outcome = run("set -e\n" + text);
      EXPECT_EQ(outcome.code, 0) << text << outcome.out;
    } else if (language == "board") {
      EXPECT_GT(parse(text).markable_edges(), 0);
    }
  }
  // Code may hold what looks like a link.
  std::string text = read_file(page);
  for (const CodeBlock& block : blocks_in(page)) {
    if (block.language == "cpp") text.erase(text.find(block.text), block.text.size());
  }
  for (std::size_t at = 0; (at = text.find("](", at)) != std::string::npos;) {
    at += 2;
    const std::string target = text.substr(at, text.find_first_of(")#", at) - at);
    EXPECT_TRUE(target.starts_with("http") || fs::exists(page.parent_path() / target)) << target;
  }
}

TEST(TheManual, ShowsTheCodeOfItsExampleGameAsItIsCompiled) {
  const fs::path root = project_root();
  std::vector<CodeBlock> blocks = blocks_in(root / "docs/adding-a-game.md");
  std::erase_if(blocks, [](const CodeBlock& block) { return block.language != "cpp"; });
  ASSERT_EQ(blocks.size(), 2);
  EXPECT_THAT(read_file(root / "host/games/kayles.hpp"), HasSubstr(blocks[0].text));
  EXPECT_THAT(read_file(root / "host/games/kayles.cpp"), HasSubstr(blocks[1].text));
}

}  // namespace
}  // namespace cycles::test
