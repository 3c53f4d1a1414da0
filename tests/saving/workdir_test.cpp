// Runs in a workdir, against runs in memory.
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

using Digests = std::vector<std::vector<LevelDigest>>;

Digests digests_of(const Result& result) {
  Digests all;
  for (const RunReport& run : result.runs) all.push_back(run.digests);
  return all;
}

class InAWorkdir : public OnBackend {};
CYCLES_ON_EVERY_BACKEND(InAWorkdir);

TEST_P(InAWorkdir, RandomCasesAgreeWithTheReference) {
  for (unsigned seed = 8000; seed < 8000 + cases(36); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Rng rng(seed);
    const TempFolder folder;
    Options wanted = options(kAllRules[seed % 3]);
    wanted.method = seed % 2 == 0 ? Method::blocks : Method::parts;
    wanted.workdir = folder.path();
    wanted.batch = 2 + rng.below(30);
    wanted.key_bits = 64U << rng.below(4);
    wanted.bands = 1 + rng.below(3);
    wanted.keep = rng.one_in(3);
    wanted.winner_only = rng.one_in(4);
    expect_reference_result(random_case(rng), wanted);
  }
}

TEST_P(InAWorkdir, LevelsThatOutgrowTheMemoryGoThroughTheDisk) {
  struct Case {
    const char* board;
    Method method;
    Rules rules;
    std::uint64_t mebibytes;
  };
  for (const auto& [board, method, rules, mebibytes] :
       {Case{"fan:14", Method::blocks, Rules::no_death, 20},
        {"house:7", Method::blocks, Rules::misere, 20},
        {"grid:2x3", Method::parts, Rules::no_death, 3}}) {
    SCOPED_TRACE(board);
    Options wanted;
    wanted.rules = rules;
    wanted.method = method;
    wanted.winner_only = wanted.digests = true;
    wanted.threads = 2;
    wanted.backend = Backend::cpu;
    // Or the cut would follow the budget, and the digests with it.
    wanted.inner_edges = rules == Rules::misere ? 12 : 14;
    const Result expected = solve(position_of(board), wanted);
    const TempFolder folder;
    wanted.backend = GetParam();
    wanted.workdir = folder.path();
    wanted.memory = mebibytes << 20;
    if (GetParam() == Backend::cuda) wanted.gpu_memory = wanted.memory / 2;
    ASSERT_GT(expected.peak_bytes, 3 * wanted.memory / 2);
    const Result found = solve(position_of(board), wanted);
    EXPECT_EQ(digests_of(found), digests_of(expected));
    EXPECT_EQ(found.winning_moves, expected.winning_moves);
    EXPECT_LE(found.peak_bytes, wanted.memory);
    EXPECT_GT(found.runs.at(0).bytes_read, 0);
    if (method != Method::blocks) continue;
    EXPECT_GT(found.runs[0].bands, 1);
    EXPECT_EQ(found.runs[0].bytes_read, found.runs[0].bytes_written);
  }
}

TEST_P(InAWorkdir, AStopAfterEveryStepChangesNothing) {
  for (const Method method : {Method::blocks, Method::parts}) {
    Options wanted;
    wanted.method = method;
    wanted.inner_edges = 6;
    wanted.digests = true;
    const Position position = position_of(method == Method::blocks ? "house:3" : "two-story-house");
    const Result expected = solve(position, wanted);
    const TempFolder folder;
    wanted.workdir = folder.path();
    wanted.time_limit = 0;
    wanted.batch = method == Method::blocks ? 4 : 100;
    std::optional<Result> found;
    unsigned stops = 0;
    while (!found && stops < 1000) {
      wanted.backend = stops % 2 == 0 ? GetParam() : Backend::cpu;
      wanted.threads = 1 + stops % 3;
      wanted.bands = 1 + stops / 4 % 4;  // So that bands are split when half done.
      try {
        found = solve(position, wanted);
      } catch (const Stopped&) {
        ++stops;
      }
    }
    ASSERT_TRUE(found);
    EXPECT_EQ(digests_of(*found), digests_of(expected));
    EXPECT_EQ(found->nimber, expected.nimber);
    // More than two for each level, so some fell inside one.
    EXPECT_GT(stops, 2 * expected.runs.size() * expected.runs[0].digests.size());
    EXPECT_EQ(found->runs.at(0).bands > 1, method == Method::blocks);
  }
}

TEST(Workdir, GoesOnWithLessMemoryOrMore) {
  Options options;
  options.winner_only = options.digests = true;
  const Position position = position_of("fan:14");
  const Result expected = solve(position, options);
  const TempFolder folder;
  options.workdir = folder.path();
  options.threads = 2;
  std::atomic<bool> stop = false;
  options.stop = &stop;
  std::optional<std::uint64_t> started_at;
  options.on_progress = [&](const Progress& now) {
    if (now.phase != Phase::backward) return;
    stop = stop || now.done > started_at.value_or(now.done) + 5000;
    started_at = started_at.value_or(now.done);
  };
  // The second start must split the band that the first began.
  std::optional<Result> found;
  unsigned starts = 0;
  for (; !found && starts < 100; ++starts) {
    stop = false;
    started_at.reset();
    options.memory = starts % 2 == 0 ? 1 << 30 : 20 << 20;
    error_of<Stopped>([&] { found = solve(position, options); });
  }
  EXPECT_GT(starts, 2);
  EXPECT_EQ(digests_of(found.value()), digests_of(expected));
  EXPECT_GT(found.value().runs.at(0).bands, 1);
}

TEST(Workdir, AddsFewCopiesBetweenHostAndDevice) {
  for (const Method method : {Method::blocks, Method::parts}) {
    Options options;
    options.winner_only = true;
    options.method = method;
    options.backend = Backend::thrust_host;
    const std::uint64_t without = solve(position_of("house:4"), options).runs.at(0).bytes_copied;
    const TempFolder folder;
    options.workdir = folder.path();
    EXPECT_GT(without, 0);
    EXPECT_LE(solve(position_of("house:4"), options).runs.at(0).bytes_copied, 2 * without);
  }
}

std::size_t count_packs(const std::filesystem::path& folder) {
  return static_cast<std::size_t>(
      std::ranges::count_if(std::filesystem::recursive_directory_iterator(folder),
                            [](const auto& entry) { return entry.path().extension() == ".pack"; }));
}

TEST(Workdir, KeepsOnlyTheAnswerOfAFinishedSolve) {
  const TempFolder folder;
  Options options;
  options.workdir = folder.path();
  options.save_every = 0;
  const Result first = solve(position_of("house:4"), options);
  EXPECT_EQ(count_packs(folder.path()), 0);
  const Result again = solve(position_of("house:4"), options);
  EXPECT_EQ(again.nimber, first.nimber);
  EXPECT_EQ(again.winning_moves, first.winning_moves);
  EXPECT_TRUE(std::ranges::all_of(again.runs, &RunReport::recalled));
}

TEST(Workdir, KnowsItsBoardInAnyOrderOfLines) {
  const TempFolder folder;
  Options options;
  options.workdir = folder.path();
  const Position one = parse("cell a b c\nedge a d");
  const Position other = parse("edge d a\ncell c b a");
  const std::string expected = moves_text(one.board(), solve(one, options).winning_moves);
  const Result again = solve(other, options);
  EXPECT_EQ(moves_text(other.board(), again.winning_moves), expected);
  EXPECT_TRUE(again.runs.at(0).recalled);
}

TEST(Workdir, ChecksTheDiskFirst) {
  const TempFolder folder;
  Options options;
  options.workdir = folder.path();
  options.method = Method::parts;
  EXPECT_THAT(error_of<LimitError>([&] { solve(position_of("grid:5x5"), options); }),
              HasSubstr("of disk"));
}

}  // namespace
}  // namespace cycles::test
