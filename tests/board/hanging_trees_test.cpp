// The short cuts to the symmetries of large boards, against nauty and the solver.
#include "board/hanging_trees.hpp"

#include <fmt/format.h>

#include <numeric>

#include "board/automorphisms.hpp"
#include "board/plane/planarity.hpp"
#include "cycles/proof.hpp"
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

using namespace detail;

double order_of(const std::vector<std::uint32_t>& factors) {
  return std::accumulate(factors.begin(), factors.end(), 1.0, std::multiplies{});
}

/// With bunches of like legs at some vertices.
Board bushy_board(Rng& rng) {
  Board board = random_board(rng, 2 + rng.below(5));
  const std::size_t vertices = board.vertices().size();
  for (unsigned bunch = 0; bunch < 3; ++bunch) {
    const VertexId root = rng.below(vertices);
    const unsigned length = bunch == 0 ? 2 : 1;
    for (unsigned leg = 2 + rng.below(3); leg > 0; --leg) {
      std::vector<VertexId> path{root};
      while (path.size() <= length)
        path.push_back(board.add_vertex(fmt::format("leg{}", board.vertices().size())));
      board.add_path(path);
    }
  }
  return board;
}

TEST(HangingTrees, AndTheirCoreHaveAllTheSymmetries) {
  Rng rng(1);
  for (unsigned i = 0; i < thinned(300); ++i) {
    const Board board = i % 2 == 0 ? bushy_board(rng) : random_board(rng, 1 + rng.below(14));
    const ColouredGraph graph = game_graph(board, board.cells());
    const HangingTrees trees(graph);
    EXPECT_EQ(order_of(trees.order_factors()) *
                  order_of(find_automorphisms(trees.core(), 0).order_factors),
              order_of(find_automorphisms(graph, 0).order_factors))
        << i;
  }
}

TEST(HangingTrees, GiveProofsThatTheSolverBearsOut) {
  Rng rng(2);
  unsigned proofs = 0;
  for (unsigned i = 0; i < thinned(1500); ++i) {
    const Position start(bushy_board(rng));
    const std::optional<Proof> proof = find_proof(start);
    if (!proof) continue;
    ++proofs;
    EXPECT_EQ(proof->winner == Player::first, Solution(Options{}).mover_wins(start)) << i;
  }
  EXPECT_GT(proofs, thinned(30));
}

TEST(LargeBoards, HaveTheSymmetriesOfSmallOnesOfTheirFamily) {
  for (const auto& [spec, order] : std::map<std::string, double>{{"cycle:3000", 6000},
                                                                 {"fan:1500", 2},
                                                                 {"grid:30x30", 8},
                                                                 {"grid:30x31", 4},
                                                                 {"lollipop:1500,1500", 2}}) {
    const Board board = position_of(spec).board();
    EXPECT_EQ(order_of(find_automorphisms(game_graph(board, board.cells()), 0).order_factors),
              order)
        << spec;
  }
}

TEST(APlainRotation, IsPlaneAndHasEachCellAsAFace) {
  Rng rng(3);
  unsigned found = 0;
  for (unsigned i = 0; i < thinned(300); ++i) {
    const Board board = random_board(rng, 3 + rng.below(14));
    const std::optional<RotationSystem> rotation = plain_rotation(board);
    if (!rotation) continue;
    ++found;
    EXPECT_TRUE(is_plane(*rotation)) << i;
    for (const Cell& cell : board.cells()) {
      std::set<std::set<VertexId>> faces;
      for (const Walk& face : faces_of(*rotation)) faces.emplace(face.begin(), face.end());
      const std::set<VertexId> corners(cell.begin(), cell.end());
      EXPECT_TRUE(std::ranges::any_of(faces, [&](const auto& face) {
        return std::ranges::includes(face, corners);
      })) << i;
    }
  }
  EXPECT_GT(found, thinned(30));
}

}  // namespace
}  // namespace cycles::test
