// The skeleton method against the reference solver, and on larger boards against parts.
#include "methods/skeleton/method.hpp"

#include "cycles/predict.hpp"
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

constexpr std::array kSkeletonRules{Rules::standard, Rules::no_death};

/// Puts so many new vertices on random edges, in the cells too.
Board stretched(Rng& rng, const Board& board, unsigned more) {
  Board longer;
  for (const Vertex& vertex : board.vertices()) {
    const VertexId added = longer.add_vertex(vertex.name);
    if (vertex.free) longer.set_free(added);
  }
  std::vector<std::vector<VertexId>> paths;
  for (const auto [u, v] : board.edges()) paths.push_back({u, v});
  for (unsigned i = 0; i < more; ++i) {
    std::vector<VertexId>& path = paths[rng.below(paths.size())];
    path.insert(path.begin() + 1, longer.add_vertex("new" + std::to_string(i)));
  }
  for (const auto& path : shuffled(rng, paths)) longer.add_path(path);
  for (const Cell& cell : board.cells()) {
    Cell round;
    for (std::size_t i = 0; i < cell.size(); ++i) {
      std::vector<VertexId> path = paths[*board.find_edge(cell[i], cell[(i + 1) % cell.size()])];
      if (path[0] != cell[i]) std::ranges::reverse(path);
      round.insert(round.end(), path.begin(), path.end() - 1);
    }
    longer.add_cell(round);
  }
  return longer;
}

Board random_tree(Rng& rng, unsigned edges) {
  Board tree;
  tree.add_vertex("0");
  for (unsigned i = 1; i <= edges; ++i) {
    tree.add_edge(rng.below(i), tree.add_vertex(std::to_string(i)));
  }
  std::vector<unsigned> degrees(edges + 1);
  for (const auto [u, v] : tree.edges()) ++degrees[u], ++degrees[v];
  for (VertexId vertex = 0; vertex <= edges; ++vertex) {
    if (degrees[vertex] == 1 && !rng.one_in(5)) tree.set_free(vertex);
  }
  return tree;
}

class BySkeleton : public OnBackend {
 protected:
  static Options by_skeleton(Rules rules) {
    Options chosen = options(rules);
    chosen.method = Method::skeleton;
    return chosen;
  }

  static void expect_result_of_parts(const Position& position, Rules rules) {
    Options parts;
    parts.rules = rules;
    parts.method = Method::parts;
    const Result expected = solve(position, parts);
    const Result found = solve(position, by_skeleton(rules));
    EXPECT_EQ(found.nimber, expected.nimber);
    EXPECT_EQ(found.winning_moves, expected.winning_moves);
  }
};
CYCLES_ON_EVERY_BACKEND(BySkeleton);

TEST_P(BySkeleton, SmallBoardsAgreeWithTheReference) {
  for (unsigned seed = 0; seed < cases(240); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Rng rng(seed);
    const Board board = stretched(rng, random_board(rng, 3 + rng.below(5)), rng.below(4));
    const Position position = random_position(rng, Position(board), seed % 2 * rng.below(4));
    for (const Rules rules : kSkeletonRules) expect_reference_result(position, by_skeleton(rules));
  }
}

TEST_P(BySkeleton, TreesAgreeWithParts) {
  for (unsigned seed = 0; seed < cases(30); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Rng rng(seed);
    const Board tree = stretched(rng, random_tree(rng, 4 + rng.below(6)), rng.below(14));
    expect_result_of_parts(random_position(rng, Position(tree), seed % 3), Rules::standard);
  }
}

TEST_P(BySkeleton, SubdividedBoardsAgreeWithParts) {
  for (unsigned seed = 0; seed < cases(24); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Rng rng(seed);
    const Board board = stretched(rng, random_board(rng, 5 + rng.below(3)), 7);
    expect_result_of_parts(random_position(rng, Position(board), seed % 3),
                           kSkeletonRules.at(seed % 2));
  }
}

TEST_P(BySkeleton, LongThreadsOfACellAgreeWithParts) {
  for (const char* board : {"cycle:15", "lollipop:11,3", "theta:1,2,11", "chain:c5,l2,c6"}) {
    SCOPED_TRACE(board);
    for (const Rules rules : kSkeletonRules) expect_result_of_parts(position_of(board), rules);
  }
}

TEST_P(BySkeleton, LikeLegsAgreeWithParts) {
  for (const char* board :
       {"spokes:1,1,1,1,1,1,1", "spokes:2,2,2,2,2,3", "spokes:3,1,3,1,3,1,3,1"}) {
    for (unsigned moves = 0; moves < 5; ++moves) {
      SCOPED_TRACE(board + (" after " + std::to_string(moves)));
      Rng rng(moves);
      expect_result_of_parts(random_position(rng, position_of(board), moves), Rules::standard);
    }
  }
}

TEST_P(BySkeleton, NimbersPastTheFirstWindowAgreeWithParts) {
  const Position position = position_of("spokes:1,2,70", "o>a1 o>b1");
  EXPECT_GT(solve(position, by_skeleton(Rules::standard)).nimber, 64U);
  expect_result_of_parts(position, Rules::standard);
}

TEST_P(BySkeleton, MembersOfAFamilyHaveTheValuesThatTheyHaveAlone) {
  using namespace detail::skeleton;
  std::vector<Position> positions;
  std::vector<Skeleton> skeletons;
  for (const char* board : {"lock:4,1,3", "lock:8,2,1", "lock:6,3,2", "lock:4,2,2"}) {
    positions.push_back(position_of(board));
    skeletons.push_back(skeleton_of(positions.back().board()).value());
    ASSERT_TRUE(skeletons.back().form == skeletons[0].form);
  }
  std::vector<const Skeleton*> members;
  for (const Skeleton& skeleton : skeletons) members.push_back(&skeleton);
  for (const Rules rules : kSkeletonRules) {
    detail::Context context(options(rules));
    const Nimbers nimbers(members, all_shapes(skeletons[0].form, rules, 1000).value(), rules,
                          {GetParam(), Retrograde::device}, context);
    Options parts;
    parts.rules = rules;
    parts.method = Method::parts;
    for (std::size_t i = 0; i < members.size(); ++i)
      EXPECT_EQ(nimbers.of(skeletons[i]), solve(positions[i], parts).nimber);
  }
}

TEST(ThePlanner, TakesTheSkeletonMethodByABoardsShape) {
  const auto method = [](const Position& position, const Options& options = {}) {
    return forecast(position, options).winner.value().method;
  };
  EXPECT_EQ(method(position_of("spokes:17,90,95")), Method::skeleton);
  Rng rng(1);
  EXPECT_EQ(method(Position(stretched(rng, random_tree(rng, 6), 100))), Method::skeleton);
  EXPECT_EQ(method(position_of("fan:12")), Method::blocks);
  Options misere;
  misere.rules = Rules::misere;
  EXPECT_NE(method(position_of("spokes:4,5,6"), misere), Method::skeleton);
}

TEST(TheSkeletonMethod, SolvesBoardsBeyondTheOthers) {
  std::string legs = "spokes:1";
  for (int leg = 1; leg < 301; ++leg) legs += ",1";
  const Result star = solve(position_of(legs), {});
  // The first player can see to an arrow each way at the centre, and then every edge is marked.
  EXPECT_EQ(star.winner, Player::first);
  EXPECT_EQ(star.winning_moves.size(), 602U);
}

TEST(TheSkeletonMethod, SaysWhatItCannotDo) {
  Options options;
  options.method = Method::skeleton;
  EXPECT_THAT(error_of<LimitError>([&] { solve(position_of("grid:5x5"), options); }),
              HasSubstr("a few threads"));
  options.memory = 1 << 20;
  EXPECT_THAT(error_of<LimitError>([&] { solve(position_of("theta:9,9,9"), options); }),
              HasSubstr("the budget is 1 MiB"));
  options.rules = Rules::misere;
  EXPECT_THAT(error_of([&] { solve(position_of("cycle:5"), options); }), HasSubstr("misère"));
}

TEST(TheSkeletonMethod, FillsOnTheHostWhatADeviceCannotHold) {
  Options options;
  options.method = Method::skeleton;
  const Position position = position_of("spokes:9,10,11");
  const Result expected = solve(position, options);
  options.backend = Backend::thrust_host;
  options.gpu_memory = 1 << 10;
  const Result found = solve(position, options);
  EXPECT_EQ(found.nimber, expected.nimber);
  EXPECT_THAT(found.notes, ElementsAre(HasSubstr("the CPU is used instead")));
}

}  // namespace
}  // namespace cycles::test
