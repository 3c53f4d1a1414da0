// The parts method where the random boards of properties_test.cpp are too small: long threads, huge
// groups and wide keys. The blocks method, which shares none of those reductions, is the check.
#include "methods/parts/game.hpp"
#include "methods/parts/sum_method.hpp"
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

Result by(Method method, const Position& position, Options options) {
  options.method = method;
  return solve(position, options);
}

void expect_same_as_blocks(const Position& position, const Options& options) {
  Options plain;
  plain.rules = options.rules;
  const Result expected = by(Method::blocks, position, plain);
  const Result found = by(Method::parts, position, options);
  EXPECT_EQ(found.nimber, expected.nimber) << name_of(options.rules);
  EXPECT_EQ(found.winning_moves, expected.winning_moves) << name_of(options.rules);
}

/// The same board with some edges drawn out into threads.
Board with_threads(Rng& rng, const Board& board, std::size_t edges) {
  std::vector<unsigned> extra(board.edges().size());
  for (std::size_t count = extra.size(); count < edges; ++count)
    ++extra[rng.below(std::min<std::size_t>(3, extra.size()))];
  Board longer;
  for (const Vertex& vertex : board.vertices()) {
    const VertexId id = longer.add_vertex(vertex.name);
    if (vertex.free) longer.set_free(id);
  }
  const auto path_of = [&](VertexId from, VertexId to) {
    const EdgeId edge = *board.find_edge(from, to);
    std::vector<VertexId> path{board.edges()[edge].u};
    for (unsigned i = 0; i < extra[edge]; ++i)
      path.push_back(longer.add_vertex("t" + std::to_string(100 * edge + i)));
    path.push_back(board.edges()[edge].v);
    if (path.front() != from) std::ranges::reverse(path);
    return path;
  };
  for (const auto [u, v] : board.edges()) longer.add_path(path_of(u, v));
  for (const Cell& cell : board.cells()) {
    Cell round;
    for (std::size_t i = 0; i < cell.size(); ++i) {
      const std::vector<VertexId> path = path_of(cell[i], cell[(i + 1) % cell.size()]);
      round.insert(round.end(), path.begin(), path.end() - 1);
    }
    longer.add_cell(round);
  }
  return longer;
}

class Parts : public OnBackend {};
CYCLES_ON_EVERY_BACKEND(Parts);

TEST_P(Parts, AgreeWithBlocksOnRandomBoardsWithLongThreads) {
  for (unsigned seed = 0; seed < thinned(40); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Rng rng(seed);
    const Board board = with_threads(rng, random_board(rng, 2 + rng.below(5)), 12 + rng.below(4));
    const Position position = random_position(rng, Position(board), rng.below(3));
    for (const Rules rules : kAllRules) {
      Options varied = options(rules);
      varied.key_bits = 64U << (seed % 4);
      expect_same_as_blocks(position, varied);
    }
  }
}

TEST_P(Parts, AgreeWithBlocksOnRingsAndHugeGroups) {
  for (const char* board : {"cycle:14", "line:17", "lock:8,3,3", "spokes:2,2,2,2,2,2",
                            "spokes:1,1,1,1,1,4,4", "theta:2,2,2,2,2,2"}) {
    SCOPED_TRACE(board);
    for (const Rules rules : kAllRules) expect_same_as_blocks(position_of(board), options(rules));
  }
}

TEST_P(Parts, SortAGreatManyLikeLegs) {
  // Every leg gets its arrow in the end, so the count of legs decides the game.
  for (const unsigned legs : {50U, 51U}) {
    std::string spec = "spokes:1";
    for (unsigned leg = 1; leg < legs; ++leg) spec += ",1";
    const Result result = by(Method::parts, position_of(spec), options());
    EXPECT_EQ(result.nimber, legs % 2);
    EXPECT_LE(result.runs.at(0).states, legs);
  }
}

TEST_P(Parts, UseEveryBitOfTheWidestKey) {
  // Each of these edges stands alone, so the last one decides the game.
  for (const unsigned edges : {32U, 33U, 64U, 65U, 128U, 129U, 256U}) {
    Board board;
    for (unsigned i = 0; i < 2 * edges; ++i) board.set_free(board.add_vertex(std::to_string(i)));
    for (unsigned i = 0; i < edges; ++i) board.add_edge(2 * i, 2 * i + 1);
    Options wanted = options();
    wanted.reductions.symmetry = false;
    EXPECT_EQ(by(Method::parts, Position(board), wanted).nimber, edges % 2) << edges;
  }
  EXPECT_EQ(by(Method::parts, position_of("line:71"), options()).nimber, 1);
  EXPECT_THROW(by(Method::parts, position_of("line:257"), options()), LimitError);
}

TEST_P(Parts, HaveTheSameDigestsWhateverTheResources) {
  const auto digests = [](const char* board, Options options) {
    options.digests = true;
    return by(Method::parts, position_of(board), options).runs.back().digests;
  };
  const std::array boards{"wheel:5", "spokes:2,2,2,2,2,5", "house:3", "theta:3,4,6"};
  for (const char* board : std::span(boards).first(thinned(boards.size()))) {
    for (const Rules rules : kAllRules) {
      Options plain;
      plain.rules = rules;
      plain.threads = 1;
      const auto expected = digests(board, plain);
      for (const unsigned threads : {1U, 2U, 3U}) {
        Options varied = options(rules);
        varied.threads = threads;
        varied.key_bits = 512U >> threads;
        varied.gpu_memory = threads == 3 ? 60'000 : 0;  // The levels stream through a small window.
        EXPECT_EQ(digests(board, varied), expected) << board << ", " << threads << " threads";
      }
    }
  }
}

TEST_P(Parts, LeaveRoomForABatchBesideTheLevelsOnTheDevice) {
  Options tight = options(Rules::no_death);
  tight.key_bits = 512;
  tight.gpu_memory = 30 << 10;
  const Position position = position_of("house:3");
  EXPECT_EQ(by(Method::parts, position, tight).nimber,
            by(Method::blocks, position, options(Rules::no_death)).nimber);
}

TEST_P(Parts, AMissingPartIsAnErrorAndNeverAValue) {
  using namespace detail;
  const PartsLayout layout = lay_out_parts(compile_rules(position_of("k4")), {}, true, true);
  const CyclesParts<u64> game(layout);
  Context context(options());
  const Retrograde where = GetParam() == Backend::cpu ? Retrograde::host : Retrograde::device;
  const LevelMethod<u64> method = sum_method(game, {game.root()}, {GetParam(), where}, context);
  // The levels are made with no forward pass, so the root's children are on none.
  MemoryLevels<u64> store(method.shape, {}, context);
  method.seed(store.found);
  for (unsigned level = 0; level < game.levels(); ++level) store.add_level();
  std::byte value{};
  EXPECT_THAT(error_of<std::logic_error>(
                  [&] { method.backward(store)->evaluate(0, store.keys({0, 0, 1}), {&value, 1}); }),
              HasSubstr("missing"));
}

TEST(PartsOfAStar, AreFewWhateverItsSymmetries) {
  Options options;
  options.method = Method::parts;
  const Result result =
      solve(position_of("spokes:1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1"), options);
  EXPECT_EQ(result.nimber, 0);
  EXPECT_LE(result.runs.at(0).states, 40);
}

TEST(PartsOfALongCell, AreFewerWithSortedGaps) {
  Options options;
  options.rules = Rules::no_death;
  const Result sorted = by(Method::parts, position_of("lollipop:16,3"), options);
  options.reductions.gaps = false;
  const Result plain = by(Method::parts, position_of("lollipop:16,3"), options);
  EXPECT_EQ(sorted.nimber, plain.nimber);
  EXPECT_LT(5 * sorted.runs.at(0).states, plain.runs.at(0).states);
}

}  // namespace
}  // namespace cycles::test
