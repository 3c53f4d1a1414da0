// Links: what they keep, what mail does to them, and which commands take them.
#include "cycles/convert.hpp"
#include "cycles/errors.hpp"
#include "cycles/families.hpp"
#include "cycles/load.hpp"
#include "cycles/notation.hpp"
#include "support/program.hpp"
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

using ::testing::HasSubstr;

std::string whole(const Position& position) { return convert(position, Target::json).bytes; }

std::string refusal_of_link(const std::string& link) {
  try {
    load_board(link);
  } catch (const InputError& error) {
    return error.what();
  }
  return "it was read";
}

constexpr const char* kKiteLink =
    "#board=kite&vertices=a:0:0,b:1:0,c:0:1,d:-1:-1&edges=a:b,b:c,c:a,a:d&cells=a:b:c&free=d"
    "&moves=d:a,b:c&rules=misere&end";

TEST(Links, NameAStockBoardAndSpellOutAnyOther) {
  EXPECT_EQ(link_to(play_moves(position_of("grid:2x3"), "a1:a2 b2:b1")),
            "#board=grid:2x3&moves=a1:a2,b2:b1&end");
  EXPECT_EQ(link_to(load_board(kKiteLink).position), kKiteLink);
  for (const Family& family : families()) {
    const std::string spec = fmt::format("{}:{}", family.name, family.example);
    const std::string link = link_to(position_of(spec));
    EXPECT_THAT(link, ::testing::Not(HasSubstr("edges=")));
    EXPECT_EQ(whole(load_board(link).position), whole(position_of(spec)));
  }
  const Position impostor = read_board("name k4\ncell a b c\n", "text").position;
  EXPECT_EQ(load_board(link_to(impostor)).position.board().edges().size(), 3);
}

TEST(Links, KeepSeededPositionsWhole) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Rng rng(seed);
    Position position =
        random_position(rng, Position(random_board(rng, 3 + rng.below(12))), rng.below(5));
    if (seed % 4 != 3) position.set_rules(static_cast<Rules>(seed % 4));
    const Position back = load_board(link_to(position)).position;
    EXPECT_EQ(convert(back, Target::graphml).bytes, convert(position, Target::graphml).bytes);
  }
}

TEST(Links, KeepAnyNameAndNeedOnlySingleQuotes) {
  Board board("a&end 'b' #c %41");
  Cell cell;
  for (const char* name : {"x:y", "p,q", "&end", "%41", "<b>\"'", "é é", "2", "2.0", "頂点"})
    cell.push_back(board.add_vertex(name));
  board.add_cell(cell);
  const Position position = Position(board).after({0, 1});
  const std::string link = link_to(position);
  EXPECT_THAT(link, ::testing::MatchesRegex("#[-A-Za-z0-9._%&=:,]*"));
  EXPECT_EQ(whole(load_board(link).position), whole(position));
}

TEST(Links, SurviveMailButAreNeverReadCutShort) {
  const std::string link = kKiteLink;
  const std::string expected = whole(load_board(link).position);
  for (const std::string& mailed :
       {"https://example.org/cycles/?a=b" + link, "<file:///home/x/index.html" + link + ">.",
        link.substr(0, 40) + "\r\n " + link.substr(40) + "\r\n"}) {
    EXPECT_EQ(whole(load_board(mailed).position), expected) << mailed;
    EXPECT_EQ(whole(read_board(mailed, "mail").position), expected) << mailed;
  }
  for (std::size_t size = 1; size < link.size(); ++size)
    EXPECT_THAT(refusal_of_link(link.substr(0, size)), HasSubstr("cut short")) << size;
  EXPECT_EQ(read_board("#board=mine\na b\n", "list").position.board().edges().size(), 1);
}

TEST(Links, AreRefusedWithThePlaceAndTheCause) {
  for (const auto& [link, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"#board=k4&move=a:b&end", "did you mean moves?"},
           {"#board=k4&moves=a:b&moves=b:c&end", "the key moves is there twice"},
           {"#board=k4&moves=a:b,a:z&end", "item 2 of moves: the board has no vertex z"},
           {"#board=k4&moves=a:b,b:a&end", "already marked"},
           {"#board=k4&cells=a:b:c&end", "need the key edges"},
           {"#board=k4&rules=odd&end", "odd"},
           {"#board=x&vertices=a,b&edges=a:c&end", "item 1 of edges: the board has no vertex c"},
           {"#board=x&vertices=a:1&edges=a:c&end", "V or V:X:Y"},
           {"#board=x&edges=a:%FF&end", "not UTF-8"},
           {"#board=x&edges=&end", "no edge"},
           {"#board=" CYCLES_TEST_DATA "/inputs.tsv&end", "is no built-in board or family spec"}}) {
    EXPECT_THAT(refusal_of_link(link),
                ::testing::AllOf(::testing::StartsWith("the link"), HasSubstr(cause)));
  }
}

using LinkCommands = InFolder;

TEST_F(LinkCommands, AllThatTakeABoardReadOne) {
  const std::string link = "'#board=two-story-house&moves=a:b&end'";
  for (const char* command : {"solve", "info", "analyze", "positions --level 8", "draw", "tree",
                              "strategy", "table", "convert --to board", "play </dev/null"}) {
    const Outcome run = shell(fmt::format("cycles {} {}", command, link));
    EXPECT_EQ(run.code, 0) << command << run.err;
    EXPECT_NE(run.out, shell(fmt::format("cycles {} two-story-house", command)).out) << command;
  }
  EXPECT_EQ(shell("cycles gadget '#board=cycle:4&end' --terminals c1").code, 0);
  EXPECT_THAT(shell("printf 'Bw\\nCF\\n' | cycles convert - --to link | cycles solve -").out,
              ::testing::ContainsRegex("3 edges, 3 markable(.|\n)*3 edges, 0 markable"));
}

}  // namespace
}  // namespace cycles::test
