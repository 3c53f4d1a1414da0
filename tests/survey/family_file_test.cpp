#include <fmt/format.h>

#include "board/automorphisms.hpp"
#include "cycles/notation.hpp"
#include "support/program.hpp"
#include "support/surveys.hpp"

namespace cycles::test {
namespace {

constexpr const char* kThetaFile =
    "cell u x v\ncell u v y\nlength x u a-1\nlength u v b\nlength y v c - 1\n";

std::vector<std::uint32_t> same_game_key(const Position& position) {
  return detail::certificate(
      detail::game_graph(position.board(), position.board().cells(), position.played()));
}

TEST(AFamilyFile, GivesTheBoardsOfTheFamilyThatItDescribes) {
  const TempFolder folder;
  const std::string file = folder.write("theta.board", kThetaFile);
  TableRequest request;
  request.specs = {file};
  request.ranges = {"a=2..4,b=1..3,c=2..4"};
  const JsonLines own = table_of(request);
  const JsonLines known = table_of("theta:2..4,1..3,2..4");
  ASSERT_EQ(own.size(), known.size());
  for (std::size_t i = 0; i < own.size(); ++i) {
    const auto theta = same_game_key(position_of(known[i]["board"]));
    EXPECT_EQ(same_game_key(read_board(own[i].dump(), "row").position), theta);
    EXPECT_EQ(same_game_key(position_of(own[i]["board"])), theta);
    EXPECT_EQ(own[i]["nimber"], known[i]["nimber"]);
    EXPECT_EQ(own[i]["letters"], known[i]["letters"]);
  }
}

TEST(AFamilyFile, PutsEachThreadWhereItsEdgeStood) {
  const Position position =
      parse("cell a b c\nedge c d\nfree d\narrow b c\nlength b a 3\nlength c d 2\n");
  const Board& board = position.board();
  std::vector<std::string> edges;
  for (EdgeId edge = 0; edge < board.edges().size(); ++edge)
    edges.push_back(format_edge(board, edge));
  EXPECT_THAT(edges,
              ElementsAre("a-b_a_2", "b_a_2-b_a_1", "b_a_1-b", "b-c", "c-a", "c-c_d_1", "c_d_1-d"));
  EXPECT_EQ(format_cell(board, board.cells().at(0)), "a b_a_2 b_a_1 b c");
  EXPECT_EQ(moves_text(board, position.played()), "b>c");
  EXPECT_EQ(position.markable_edges(), 7);
}

TEST(AFamilyFile, KeepsItsCellsAtEveryLength) {
  // As written, u v is the chord of a square. Were it to go by length, u v would end up outside.
  const JsonLines rows = json_lines(
      run_cycles("table - --for n=1..5 --json", "path u x v y u\nedge u v\nlength u v n\n").out);
  ASSERT_EQ(rows.size(), 5);
  for (const nlohmann::json& row : rows)
    EXPECT_THAT(row["cells"],
                ::testing::Each(::testing::SizeIs(2 + row["letters"]["n"].get<int>())));
}

TEST(AFamilyFile, TakesRogueEdgesAndEmbeddingsOnItsMembers) {
  const auto nimbers = [](const std::string& arguments) {
    std::multiset<int> found;
    for (const nlohmann::json& row :
         json_lines(run_cycles("table --json " + arguments, kThetaFile).out))
      found.insert(row["nimber"].get<int>());
    EXPECT_FALSE(found.empty()) << arguments;
    return found;
  };
  const std::string own = "- --for a=3,b=2,c=4 ";
  for (const char* flags : {"--rogues 1..2", "--embeddings all"})
    EXPECT_EQ(nimbers(own + flags), nimbers(std::string("theta:3,2,4 ") + flags));
  EXPECT_EQ(nimbers(own + "--rogue u_v_1"), nimbers("theta:3,2,4 --rogue b1"));
}

TEST(AFamilyFile, IsNotResumedOnceItsLengthsHaveChanged) {
  const TempFolder folder;
  const std::string command =
      fmt::format("table {0}/f.board:n=1..3 --workdir {0}/work", folder.path().string());
  folder.write("f.board", "cell a b c\nlength a b n\n");
  ASSERT_EQ(run_cycles(command).code, 0);
  EXPECT_EQ(run_cycles(command).code, 0);
  folder.write("f.board", "cell a b c\nlength a b n+1\n");
  EXPECT_THAT(run_cycles(command).err, HasSubstr("other boards"));
}

TEST(AFamilyFile, NamesThePlaceAndTheCauseOfAFault) {
  const TempFolder folder;
  for (const auto& [lines, letters, cause] : std::vector<std::array<std::string, 3>>{
           {"length a b", ":n=2", "f.board:2: this line takes the form: length U V FORMULA"},
           {"length a z n", ":n=2", "f.board:2: the board has no vertex z"},
           {"edge c d\nlength a d n", ":n=2", "f.board:3: no cell, path or edge joins a and d"},
           {"length a b n\nlength b a 2", ":n=2", "f.board:3: a-b already has a length"},
           {"length a b n\narrow b a", ":n=2", "f.board:2: a-b has an arrow"},
           {"length a b n+", ":n=2", "f.board:2: \"n+\": this is no number"},
           {"length a b n-2", ":n=2", "f.board:2: a length is at least 1, and this is 0"},
           {"length a b 2m", ":n=2", "f.board:2: m has no value"},
           {"length a b n", "", "f.board:2: n has no value"},
           {"length a b n", ":n=2..3", "only a table takes ranges"},
           {"length a b n\nedge c a_b_1", ":n=2", "needs the name a_b_1"},
           {"", ":n=2", "only a board file with length lines takes letters"}}) {
    const std::string argument = folder.write("f.board", "cell a b c\n" + lines).append(letters);
    EXPECT_THAT(error_of([&] { load_board(argument); }), HasSubstr(cause));
  }
  EXPECT_THROW(parse("cell a b c\nlength a b 2000000000"), LimitError);
}

}  // namespace
}  // namespace cycles::test
