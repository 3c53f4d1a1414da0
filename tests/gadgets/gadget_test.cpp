// The class of a gadget, against known values and against solves of whole boards.
#include "cycles/gadget.hpp"

#include "cycles/notation.hpp"
#include "cycles/survey.hpp"
#include "support/program.hpp"
#include "support/random_boards.hpp"

namespace cycles::test {
namespace {

Gadget gadget_of(const std::string& spec, const std::string& terminals) {
  const Board board = position_of(spec).board();
  return {board, parse_vertices(board, terminals)};
}

unsigned no_death_nimber(const Board& board) {
  Options options;
  options.rules = Rules::no_death;
  options.reductions.gadgets = false;
  return solve(Position(board), options).nimber.value();
}

/// The same gadget, with its vertices, edges and cells in another order.
Gadget relisted(Rng& rng, const Gadget& gadget) {
  Gadget copy;
  const auto image = [&](VertexId vertex) {
    const Vertex& own = gadget.board.vertices()[vertex];
    const VertexId added = copy.board.add_vertex(own.name);
    if (own.free) copy.board.set_free(added);
    return added;
  };
  for (auto [u, v] : shuffled(rng, gadget.board.edges())) {
    if (rng.one_in(2)) std::swap(u, v);
    const VertexId first = image(u);
    copy.board.add_edge(first, image(v));
  }
  for (Cell cell : shuffled(rng, gadget.board.cells())) {
    std::ranges::transform(cell, cell.begin(), image);
    copy.board.add_cell(cell);
  }
  for (const VertexId terminal : gadget.terminals) copy.terminals.push_back(image(terminal));
  return copy;
}

/// Puts a gadget on the first vertices of a board. Returns nothing if that would double an edge.
std::optional<Board> with_gadget(Board board, const Gadget& gadget) {
  const auto image = [&](VertexId vertex) {
    const auto terminal = std::ranges::find(gadget.terminals, vertex);
    return terminal == gadget.terminals.end()
               ? board.add_vertex("g" + std::to_string(vertex))
               : static_cast<VertexId>(terminal - gadget.terminals.begin());
  };
  for (const auto [u, v] : gadget.board.edges()) {
    const VertexId first = image(u);
    if (board.find_edge(first, image(v))) return std::nullopt;
    board.add_edge(first, image(v));
  }
  for (Cell cell : gadget.board.cells()) {
    std::ranges::transform(cell, cell.begin(), image);
    board.add_cell(cell);
  }
  return board;
}

TEST(AGadget, IsTheKnownHeapHoweverItIsListed) {
  Rng rng(1);
  for (const TableRow& row : read_table("gadgets.tsv")) {
    SCOPED_TRACE(row.at("board") + " at " + row.at("terminals"));
    const Gadget gadget = gadget_of(row.at("board"), row.at("terminals"));
    const std::optional<unsigned> heap = value_of(gadget).heap;
    EXPECT_EQ(heap ? std::to_string(*heap) : "-", row.at("heap"));
    EXPECT_EQ(compare(gadget, relisted(rng, gadget)).likeness, Likeness::alike);
  }
}

TEST(AGadget, ThatTheSearchListsFreesItsTerminalsAndAddsItsHeapInRandomBoards) {
  Rng rng(2);
  for (const unsigned terminals : {1U, 2U}) {
    const std::vector<HeapGadget> heaps = find_heaps({terminals, {1, 5 + terminals}});
    unsigned tried = 0;
    for (const auto& [gadget, heap] : heaps) {
      for (int round = 0; round < 3; ++round) {
        Board context = random_board(rng, 4 + rng.below(4));
        const std::optional<Board> whole = with_gadget(context, gadget);
        if (!whole) continue;
        for (VertexId terminal = 0; terminal < terminals; ++terminal) context.set_free(terminal);
        EXPECT_EQ(no_death_nimber(*whole), no_death_nimber(context) ^ heap) << gadget.board.name();
        ++tried;
      }
    }
    EXPECT_GE(tried, 15);
  }
}

TEST(TwoGadgets, DifferOnBoardsThatASolveTellsApartOrAgreeOnRandomOnes) {
  std::vector<Gadget> gadgets;
  for (const TableRow& row : read_table("gadgets.tsv"))
    gadgets.push_back(gadget_of(row.at("board"), row.at("terminals")));
  std::map<Likeness, int> seen;
  Rng rng(3);
  for (unsigned round = 0; round < thinned(120); ++round) {
    const Gadget& one = gadgets[rng.below(gadgets.size())];
    const Gadget& other = gadgets[rng.below(gadgets.size())];
    if (one.terminals.size() != other.terminals.size()) continue;
    SCOPED_TRACE(one.board.name() + " and " + other.board.name());
    const GadgetComparison found = compare(one, other);
    ++seen[found.likeness];
    if (found.likeness == Likeness::different) {
      EXPECT_NE(found.nimbers.at(0), found.nimbers.at(1));
      for (const unsigned i : {0U, 1U})
        EXPECT_EQ(no_death_nimber(position_of(found.boards.at(i).name()).board()),
                  found.nimbers[i]);
    }
    const Board context = random_board(rng, 6);
    const std::array boards{with_gadget(context, one), with_gadget(context, other)};
    if (found.likeness == Likeness::alike && boards[0] && boards[1]) {
      EXPECT_EQ(no_death_nimber(*boards[0]), no_death_nimber(*boards[1]));
    }
  }
  EXPECT_GE(seen[Likeness::alike], 2);
  EXPECT_GE(seen[Likeness::different], 5);
}

class TheGadgetCommand : public InFolder {};

TEST_F(TheGadgetCommand, GivesTheHeapOrNullInJson) {
  EXPECT_THAT(run_cycles("gadget cells:adbe,adce,bde --terminals d,e --json").out,
              HasSubstr(R"("heap":1,)"));
  EXPECT_THAT(run_cycles("gadget cells:abc --terminals a --json").out, HasSubstr(R"("heap":null)"));
  EXPECT_THAT(run_cycles("gadget cells:abcd spokes:2,2 --terminals a --terminals o --json").out,
              HasSubstr(R"("verdict":"alike")"));
}

TEST_F(TheGadgetCommand, DrawsWhatItsSearchFinds) {
  const Outcome outcome = shell("cycles gadget --search 2 --edges 1..7 --json -o heaps.svg");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr(R"("edges":7,"cells":3,"rules":"no-death","heap":1)"));
  EXPECT_THAT(read_file(folder.path() / "heaps.svg"), HasSubstr("heap of 1"));
}

TEST_F(TheGadgetCommand, NamesWhatIsWrong) {
  for (const auto& [arguments, cause] : std::map<std::string, std::string>{
           {"k4", "with --terminals"},
           {"cells:abc --terminals z", "--terminals"},
           {"cells:abc --terminals a,a", "twice"},
           {"cells:abc --terminals a --terminals b", "once for each board"},
           {"cells:abc cells:abcd --terminals a --terminals a,c", "the second has 2"},
           {"--search 3", "--search"}}) {
    const Outcome outcome = run_cycles("gadget " + arguments);
    EXPECT_EQ(outcome.code, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
  }
  EXPECT_EQ(run_cycles("gadget grid:9x9 --terminals a1").code, 3);
  EXPECT_EQ(run_cycles("gadget grid:4x4 --terminals a1 --memory 64M").code, 3);
  EXPECT_EQ(run_cycles("gadget --search 1 --edges 40").code, 3);
}

}  // namespace
}  // namespace cycles::test
