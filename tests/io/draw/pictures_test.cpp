#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "board/plane/drawing.hpp"
#include "board/plane/games.hpp"
#include "cycles/draw.hpp"
#include "cycles/notation.hpp"
#include "support/program.hpp"
#include "support/random_boards.hpp"

namespace cycles::test {
namespace {

using ::testing::Not;

std::size_t count(const std::string& text, const std::string& word) {
  std::size_t found = 0;
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string::npos; ++at) ++found;
  return found;
}

TEST(ABoardWithNoPoints, IsDrawnWithNoCrossingAndWithItsCells) {
  std::vector<Board> boards;
  for (const char* spec : {"house:6", "grid:3x4", "prism:5", "wheel:9", "closed-butterfly",
                           "hexagon-with-flap", "spokes:3,0,5,1", "theta:2,5,2,3"}) {
    boards.push_back(position_of(spec).board().without_points());
  }
  for (unsigned seed = 0; boards.size() < 30; ++seed) {
    Rng rng(seed);
    const Board board = random_board(rng, 6 + rng.below(7)).without_points();
    if (board.vertices().size() + cycle_rank(board) != board.edges().size() + 1) continue;
    const std::vector<detail::Cells> games = detail::all_games({board});
    boards.push_back(board.with_cells(games[rng.below(games.size())]));
  }
  for (Board& board : boards) {
    const Layout layout = lay_out(board);
    for (VertexId vertex = 0; vertex < layout.points.size(); ++vertex)
      board.set_point(vertex, layout.points[vertex]);
    ASSERT_EQ(detail::find_crossing(board), std::nullopt) << board.name();
    std::vector<Cell> cells;
    for (const Cell& cell : board.cells()) cells.push_back(*detail::cell_of(cell));
    EXPECT_THAT(detail::cells_of_drawing(board), ::testing::UnorderedElementsAreArray(cells))
        << board.name();
  }
}

TEST(APicture, ShowsArrowsNumbersHashesAndValues) {
  const std::string plain = run_cycles("draw square-with-diagonal").out;
  const std::string played = run_cycles("draw square-with-diagonal --moves ad,bc,ac").out;
  EXPECT_EQ(count(played, "<polygon") - count(plain, "<polygon"), 3);
  EXPECT_EQ(count(played, "<polyline") - count(plain, "<polyline"), 3 + 2 * 2);
  EXPECT_THAT(played, HasSubstr(">3</text>"));
  EXPECT_EQ(count(run_cycles("draw square-with-diagonal --values").out, ">0</text>"), 2);
}

TEST(TheTree, MergesSymmetricPositions) {
  const std::string tree = run_cycles("tree cycle:4 --to dot").out;
  EXPECT_EQ(count(tree, "label="), 7);
  EXPECT_EQ(count(tree, "*1"), 2);
  EXPECT_EQ(count(run_cycles("tree cycle:4 --to dot --depth 1").out, "label="), 2);
  EXPECT_EQ(run_cycles("tree grid:3x3 --depth 9 --winner --rules misere --moves "
                       "a1:a2,b1:b2,c1:c2,d1:d2,a3:a4,b3:b4,c3:c4,d3:d4,a2:b2,c3:b3")
                .code,
            3);
}

const std::string kHostile = R"(name </script><b>%$
cell "<b>&\"x" "$\\bad{" "</script>"
arrow "<b>&\"x" "$\\bad{"
edge "$\\bad{" tip
)";

TEST(AHostileName, StaysText) {
  for (const char* command :
       {"draw -", "tree -", "play - --html /dev/stdout", "convert - --to graphml"}) {
    const Outcome outcome = run_cycles(command, kHostile);
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_THAT(outcome.out, Not(HasSubstr("<b>"))) << command;
  }
  EXPECT_THAT(run_cycles("draw -", kHostile).out, HasSubstr(">&#60;b&#62;&#38;&#34;x</text>"));
  EXPECT_THAT(run_cycles("draw - --to tikz", kHostile).out, Not(HasSubstr("\\bad")));
  EXPECT_EQ(nlohmann::json::parse(run_cycles("analyze - --json", kHostile).out)["cells"][0][1],
            "$\\bad{");
  EXPECT_EQ(parse(run_cycles("convert - --to dot", kHostile).out)
                .board()
                .find_vertex("$\\bad{")
                .has_value(),
            true);
  EXPECT_THAT(run_cycles("tree - --to dot", kHostile).out,
              HasSubstr(R"(label="\"<b>&amp;\\\"x\">$\\bad{\n*)"));
}

TEST(Tikz, Compiles) {
  CYCLES_NEEDS_PROGRAM("pdflatex")
  const TempFolder folder;
  for (const char* command : {"draw - --values", "tree -"}) {
    folder.write("picture.tex", run_cycles(std::string(command) + " --standalone", kHostile).out);
    const Outcome outcome = run_shell(
        fmt::format("cd '{}' && pdflatex -interaction=nonstopmode -halt-on-error picture.tex",
                    folder.path().string()));
    EXPECT_EQ(outcome.code, 0) << outcome.out;
  }
}

TEST(Tikz, HasAPageAsLargeAsItsPicture) {
  CYCLES_NEEDS_PROGRAM("pdflatex")
  const TempFolder folder;
  const auto page_width = [&](const std::string& picture) {
    folder.write("picture.tex", "\\pdfobjcompresslevel=0\n" + picture);
    const Outcome outcome = run_shell(
        fmt::format("cd '{}' && pdflatex -interaction=nonstopmode -halt-on-error picture.tex",
                    folder.path().string()));
    EXPECT_THAT(outcome.out, HasSubstr("(1 page"));
    const std::string pdf = read_file(folder.path() / "picture.pdf");
    const std::string box = "/MediaBox [0 0 ";
    return std::stod(pdf.substr(pdf.find(box) + box.size()));
  };
  // It has 30 edges of 48 points, and then its names and the margins.
  EXPECT_THAT(page_width(run_cycles("draw line:28 --to tikz --standalone").out),
              ::testing::AllOf(::testing::Gt(30 * 48), ::testing::Lt(32 * 48)));
  const std::string map = folder.path() / "map.tex";
  run_cycles("table lock:3..4,0..3,0..3 --standalone --heat-map " + map);
  EXPECT_LT(page_width(read_file(map)), 450);
}

/// What the script returns in the page, which it sees as a user would.
std::string in_browser(const std::string& page, const std::string& script) {
  const TempFolder folder;
  const std::string file = folder.write(
      "page.html",
      page +
          "<script>const all = (q) => [...document.querySelectorAll(q)]; const one = (q) => "
          "all(q)[0];"
          "const click = (e) => e.dispatchEvent(new MouseEvent('click', {bubbles: true}));"
          "const press = (key) => document.activeElement.dispatchEvent(new "
          "KeyboardEvent('keydown', {key, bubbles: true}));"
          "document.documentElement.textContent = '[[' + (() => {" +
          script + "})() + ']]';</script>");
  const std::string dom =
      run_shell(fmt::format("chromium --headless --no-sandbox --disable-gpu "
                            "--disable-background-networking --disable-component-update "
                            "--user-data-dir='{}/profile' --dump-dom 'file://{}'",
                            folder.path().string(), file))
          .out;
  const std::size_t start = dom.find("[[");
  return start == std::string::npos ? dom : dom.substr(start + 2, dom.rfind("]]") - start - 2);
}

std::string page_of(const Position& position, Rules rules) {
  return play_page(position, lay_out(position.board()), rules);
}

TEST(ThePage, PlaysAWholeGameByMouseAndByKeyboard) {
  CYCLES_NEEDS_PROGRAM("chromium")
  const std::string said = in_browser(page_of(position_of("two-story-house"), Rules::standard), R"(
    const said = [];
    one('#side').value = '1'; one('#side').dispatchEvent(new Event('change'));
    const before = one('#moves').textContent;
    click(one('.move')); click(one('#undo'));
    said.push(one('#moves').textContent === before && before.startsWith('1. '));
    while (one('.move')) click(all('.move').at(-1));
    said.push(one('#status').textContent.split(': ').at(-1));
    one('#side').value = '0'; click(one('#restart')); one('#values').click();
    one('.move').focus();
    while (one('.move')) {
      while (!document.activeElement.classList.contains('good')) press('ArrowRight');
      press('Enter');
    }
    said.push(one('#status').textContent.split(': ').at(-1));
    return said.join('|');)");
  EXPECT_EQ(said, "true|the first player wins.|the first player wins.");
}

TEST(ThePage, ShowsTheSolversValues) {
  CYCLES_NEEDS_PROGRAM("chromium")
  const Position position = position_of("house:3", "a:b e:f");
  for (const Rules rules : kAllRules) {
    Options options;
    options.rules = rules;
    Solution solution(options);
    std::string expected;
    for (const Move move : position.legal_moves()) {
      const std::optional<unsigned> nimber = solution.nimber(position.after(move));
      expected += nimber ? std::to_string(*nimber) : "x";
    }
    EXPECT_EQ(
        in_browser(
            page_of(position, rules),
            "one('#values').click(); return all('.move').map((e) => e.textContent).join('');"),
        expected);
  }
  EXPECT_EQ(in_browser(page_of(parse(kHostile), Rules::standard),
                       "return all('b').length + ' ' + (one('text + circle + text + circle + "
                       "text').textContent === '$\\\\bad{');"),
            "0 true");
}

}  // namespace
}  // namespace cycles::test
