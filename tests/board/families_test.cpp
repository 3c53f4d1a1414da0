#include "cycles/families.hpp"

#include "board/automorphisms.hpp"
#include "cycles/notation.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

std::string names_of(std::string_view spec) {
  const Board board = make_family(spec);
  Cell all;
  for (VertexId vertex = 0; vertex < board.vertices().size(); ++vertex) all.push_back(vertex);
  return format_cell(board, all);
}

TEST(Families, KeepTheirVertexNames) {
  EXPECT_EQ(names_of("cycle:3"), "c1 c2 c3");
  EXPECT_EQ(names_of("line:1"), "v0 v1 v2 v3");
  EXPECT_EQ(names_of("spokes:1,0"), "o a1 a2 b1");
  EXPECT_EQ(names_of("lollipop:3,1"), "c1 c2 c3 s1 s2");
  EXPECT_EQ(names_of("lock:4,1,0"), "c1 c2 c3 c4 a1 a2 b1");
  EXPECT_EQ(names_of("theta:2,1,3"), "u v a1 c1 c2");
  EXPECT_EQ(names_of("house:1"), "a b c d e");
  EXPECT_EQ(names_of("grid:1x2"), "a1 b1 b2 a2 c1 c2");
  EXPECT_EQ(names_of("wheel:3"), "h r1 r2 r3");
  EXPECT_EQ(names_of("fan:2"), "h r1 r2 r3");
  EXPECT_EQ(names_of("strip:2"), "v1 v2 v3 v4");
  EXPECT_EQ(names_of("prism:3"), "i1 i2 i3 o1 o2 o3");
  EXPECT_EQ(names_of("friendship:2"), "h a1 a2 b1 b2");
}

std::vector<std::uint32_t> game_of(const std::string& name) {
  const Board board = position_of(name).board();
  return detail::certificate(detail::game_graph(board, board.cells(), {}));
}

TEST(Families, OddLocksAndFriendshipGraphsAreTheBoardsThatTheyName) {
  EXPECT_EQ(game_of("lock:3,1,0"), game_of("cells:abc+axy,bz"));
  EXPECT_EQ(game_of("lock:7,0,1"), game_of("cells:abcdefg+ax,dyz"));
  EXPECT_EQ(game_of("friendship:3"), game_of("cells:hab,hcd,hef"));
}

TEST(PlatonicSolids, HaveAllTheirSymmetriesAndEveryFaceButOneAsACell) {
  for (const auto& [name, edges, faces, sides] : {std::tuple{"tetrahedron", 6, 4, 3},
                                                  {"cube", 12, 6, 4},
                                                  {"octahedron", 12, 8, 3},
                                                  {"dodecahedron", 30, 12, 5},
                                                  {"icosahedron", 30, 20, 3}}) {
    const Board board = position_of(name).board();
    EXPECT_EQ(board.edges().size(), edges) << name;
    EXPECT_EQ(board.cells().size(), faces - 1) << name;
    EXPECT_THAT(board.cells(), ::testing::Each(::testing::SizeIs(sides))) << name;
    EXPECT_EQ(count_symmetries(board.with_cells({})), std::to_string(4 * edges)) << name;
    EXPECT_EQ(count_symmetries(board), std::to_string(2 * sides)) << name;
  }
}

TEST(Families, HouseTwoHasTheLettersOfLin) {
  const Position family = position_of("house:2");
  const Position file = position_of("two-story-house");
  EXPECT_EQ(moves_text(family.board(), family.legal_moves()),
            moves_text(file.board(), file.legal_moves()));
}

TEST(Families, ABadSpecNamesItsFault) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"cycle:2", "N must be at least 3"},
      {"cycle", "a number is missing (the form is cycle:N)"},
      {"cycle:-4", "\"-4\" is not a whole number"},
      {"cycle:3.5", "\"3.5\" is not a whole number"},
      {"cycle:3,4", "it takes 1 number, not 2"},
      {"grid:3", "it takes 2 numbers, not 1 (the form is grid:RxC)"},
      {"grid:0x3", "R must be at least 1"},
      {"spokes:3,,4", "a number is missing"},
      {"spokes:3", "at least 2 legs"},
      {"lock:2,1,1", "N must be at least 3"},
      {"friendship:0", "N must be at least 1"},
      {"theta:1,1,3", "only one path can have length 1"},
      {"theta:0,3", "at least 1"},
      {"whel:5", "did you mean wheel?"}};
  for (const auto& each : cases) {
    const std::string message = error_of([&] { make_family(each.first); });
    EXPECT_THAT(message, ::testing::StartsWith(each.first + ": "));
    EXPECT_THAT(message, HasSubstr(each.second));
  }
}

TEST(Families, AHugeSpecIsOverALimit) {
  EXPECT_THROW(make_family("grid:90000x90000"), LimitError);
  EXPECT_THROW(make_family("cycle:99999999999999999999999"), LimitError);
}

}  // namespace
}  // namespace cycles::test
