// Each theorem and lemma of Lin's thesis and of the theta-graph poster, put to the solver. Where
// one fails, the boards on which it does are asserted. docs/theorems.md gives the commands.
#include <fmt/format.h>

#include "cycles/analysis.hpp"
#include "cycles/constructions.hpp"
#include "cycles/families.hpp"
#include "support/surveys.hpp"

namespace cycles::test {
namespace {

/// The boards of a table that break parity. Every row must be solved.
std::vector<std::string> breakers(const std::string& spec, std::size_t rows,
                                  const std::string& condition = {}) {
  JsonLines table = table_of(spec, condition);
  EXPECT_EQ(table.size(), rows) << spec;
  EXPECT_THAT(column(table, "status"), ::testing::Each("solved")) << spec;
  std::erase_if(table, [](const nlohmann::json& row) { return row["breaks_parity"] == false; });
  return column(table, "board");
}

/// Calls `check` with the arrows of each finished game, on the markable edges in their order.
template <class Check>
void for_each_ending(const std::string& spec, Check check) {
  const Position start = position_of(spec);
  int endings = 0;
  for_each_position(start, {.value = {}, .finished = true}, {}, [&](const FoundPosition& found) {
    std::vector<Arrow> arrows = Position::with_arrows(start.board(), found.arrows).arrows();
    if (start.board().cells().empty()) arrows = {arrows.begin() + 1, arrows.end() - 1};
    check(arrows);
    ++endings;
  });
  EXPECT_GT(endings, 1) << spec;
}

TEST(Lin, Lemma21ALineChangesDirectionJustAtUnmarkableEdges) {
  for (int edges = 1; edges <= 8; ++edges) {
    for_each_ending(fmt::format("line:{}", edges), [](const std::vector<Arrow>& arrows) {
      for (std::size_t i = 1; i < arrows.size(); ++i) {
        if (arrows[i] == Arrow::none) {
          EXPECT_THAT((std::array{arrows[i - 1], arrows.at(i + 1)}),
                      ::testing::UnorderedElementsAre(Arrow::forward, Arrow::backward));
        } else if (arrows[i - 1] != Arrow::none) {
          EXPECT_EQ(arrows[i], arrows[i - 1]);
        }
      }
    });
  }
}

TEST(Lin, Lemma22ACycleEndsWithAnEvenNumberOfUnmarkableEdges) {
  for (int edges = 3; edges <= 9; ++edges) {
    for_each_ending(fmt::format("cycle:{}", edges), [](const std::vector<Arrow>& arrows) {
      EXPECT_EQ(std::ranges::count(arrows, Arrow::none) % 2, 0);
    });
  }
}

TEST(Lin, Theorem21CyclesAreBrainlessAndKeepParity) {
  EXPECT_THAT(breakers("cycle:3..24", 22), IsEmpty());
  for (int edges = 3; edges <= 12; ++edges)
    EXPECT_TRUE(find_brainless(position_of(fmt::format("cycle:{}", edges))).value().holds);
}

TEST(Lin, Theorem22MirroringWinsOnEverySmallBoardThatItCovers) {
  std::map<std::string, int> covered;
  for (const nlohmann::json& game : census_of(up_to(8))) {
    for (const Involution& involution :
         find_involutions(make_family(game["board"].get<std::string>()))) {
      if (!involution.winner) continue;
      EXPECT_EQ(game["winner"], name_of(*involution.winner)) << game["board"];
      ++covered[game["winner"]];
    }
  }
  EXPECT_GT(covered["first"], 20);
  EXPECT_GT(covered["second"], 20);
}

// On these, the edges are odd just when one passes through the centre or crosses the axis.
TEST(Lin, Corollary21BoardsWithAHalfTurnKeepParity) {
  EXPECT_THAT(breakers("grid:1..2x1..3", 6), IsEmpty());
  EXPECT_THAT(breakers("wheel:4..8..2", 3), IsEmpty());
  EXPECT_THAT(breakers("rotation-example", 1), IsEmpty());
}

TEST(Lin, Corollary22BoardsWithAMirrorKeepParity) {
  EXPECT_THAT(breakers("fan:1..7..2", 4), IsEmpty());
  EXPECT_THAT(breakers("theta:2..6..2,2..6,2..6..2", 45), IsEmpty());
  EXPECT_THAT(breakers("reflection-example", 1), IsEmpty());
}

TEST(Lin, Theorem31NimbersOfBoardsSideBySideAddByXorWithoutDeathMoves) {
  const std::array<std::string, 4> left{"abc+ad", "abc+adea", "abc,acd", "+abcdef"};
  Options options;
  options.rules = Rules::no_death;
  const auto nimber = [&](const Board& board, Method method) {
    options.method = method;
    return solve(Position(board), options).nimber.value();
  };
  const Board right = make_family("cells:xyz+xw");
  for (const std::string& spec : left) {
    Board both = make_family("cells:" + spec);
    const unsigned sum = nimber(both, Method::parts) ^ nimber(right, Method::parts);
    both.add_cell({both.add_vertex("x"), both.add_vertex("y"), both.add_vertex("z")});
    both.add_path({both.add_vertex("x"), both.add_vertex("w")});
    EXPECT_EQ(nimber(both, Method::reference), sum) << spec;
  }
}

TEST(Lin, Theorem41RogueEdgesOnAVertexCoverMakeACycleBrainless) {
  int covers = 0;
  for (unsigned size = 3; size <= 8; ++size) {
    for (unsigned bare = 0; bare < 1U << size; ++bare) {
      if ((bare & (bare << 1 | bare >> (size - 1))) != 0) continue;
      Board board = make_family(fmt::format("cycle:{}", size));
      for (VertexId vertex = 0; vertex < size; ++vertex) {
        if ((bare >> vertex) % 2 == 0) board = with_rogue_edge(std::move(board), vertex);
      }
      EXPECT_TRUE(find_brainless(Position(board)).value().holds) << size << ' ' << bare;
      ++covers;
    }
  }
  EXPECT_EQ(covers, 4 + 7 + 11 + 18 + 29 + 47);
}

TEST(Lin, Conjecture41FailsFirstOnThreeBoardsOfSixEdges) {
  const JsonLines found = census_of(up_to(6, Wanted::breakers));
  ASSERT_EQ(found.size(), 3);
  for (const nlohmann::json& game : found) EXPECT_EQ(game["edges"], 6);
}

TEST(Lin, Theorem51LinesKeepParity) { EXPECT_THAT(breakers("line:1..30", 30), IsEmpty()); }

TEST(Lin, Theorem52TwoSpokesAndARogueEdgeKeepParity) {
  EXPECT_THAT(breakers("spokes:0..9,a..9,0", 55), IsEmpty());
}

TEST(Lin, Theorem53TwoEqualSpokesAndAThirdKeepParity) {
  EXPECT_THAT(breakers("spokes:a=1..6,a,b=0..7", 48), IsEmpty());
}

TEST(Lin, Theorem54FailsOnTrianglesWithAnOddStickFromThree) {
  EXPECT_THAT(breakers("lollipop:3..8,0..13", 84),
              ElementsAre("lollipop:3,3", "lollipop:3,5", "lollipop:3,7", "lollipop:3,9",
                          "lollipop:3,11", "lollipop:3,13"));
}

TEST(Lin, Theorem55SteeringWheelLocksKeepParity) {
  EXPECT_THAT(breakers("lock:4..8..2,0..4,b..4", 45), IsEmpty());
}

// As printed it gives each board to the other player, so it fails wherever parity holds.
TEST(Lin, Theorem56HoldsWithThePlayersSwappedUnlessAnEndIsATriangle) {
  EXPECT_THAT(breakers("chain:c5..7..2,l1..3,c4,c5", 6), IsEmpty());
  EXPECT_THAT(breakers("chain:s1..3,c4..6..2,l1..2,c5", 12), IsEmpty());
  EXPECT_THAT(breakers("chain:s1..2,l1..3,s1..3", 18), IsEmpty());
  EXPECT_THAT(breakers("chain:c4..6..2,l1..3,c4,loop2..4", 18), IsEmpty());
  EXPECT_THAT(breakers("chain:c3..7..2,c5", 3), ElementsAre("chain:c3,c5"));
  EXPECT_THAT(breakers("triangle-and-pentagon", 1), ElementsAre("triangle-and-pentagon"));
}

TEST(ThePoster, Lemma1APathHasEvenUnmarkableEdgesJustWhenItsEndsAgree) {
  for (int edges = 2; edges <= 8; ++edges) {
    for_each_ending(fmt::format("line:{}", edges), [](const std::vector<Arrow>& arrows) {
      EXPECT_EQ(std::ranges::count(arrows, Arrow::none) % 2 == 0, arrows.front() == arrows.back());
    });
  }
}

TEST(ThePoster, Theorem2TwoPolygonsThatShareTwoEdgesKeepParity) {
  EXPECT_THAT(breakers("theta:4..8,2,a..8", 15), IsEmpty());
}

TEST(ThePoster, Theorem3ThetasWithNoOddPathUnderFiveKeepParity) {
  EXPECT_THAT(breakers("theta:2..6,2..6,a..6", 40, "a!=3, b!=3, c!=3"), IsEmpty());
  EXPECT_THAT(breakers("theta:2..5,2..5,2..5,2", 27, "a!=3, b!=3, c!=3"), IsEmpty());
}

TEST(ThePoster, ConjectureFailsFirstOnTheClosedButterfly) {
  CensusRequest request = up_to(6, Wanted::breakers);
  request.filter.min_degree = 2;
  const JsonLines found = census_of(request);
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0]["cells"].size(), 1);
  EXPECT_EQ(found[0]["nimber"], 2);
  EXPECT_EQ(found[0]["no_death_nimber"], 3);
}

}  // namespace
}  // namespace cycles::test
