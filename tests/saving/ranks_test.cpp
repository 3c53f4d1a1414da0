#include <set>

#include "cycles/predict.hpp"
#include "cycles/store.hpp"
#include "support/random_boards.hpp"
#include "support/thread_ranks.hpp"

namespace cycles::test {
namespace {

namespace fs = std::filesystem;

constexpr std::array kMethods{Method::blocks, Method::parts};

Options in_small_pieces(Options options, Method method, std::uint64_t batch) {
  options.method = method;
  options.digests = true;
  options.batch = batch;
  options.memory = 1 << 30;
  if (method == Method::blocks) options.inner_edges = 5;
  return options;
}

void expect_same(const Result& found, const Result& expected) {
  EXPECT_EQ(found.nimber, expected.nimber);
  EXPECT_EQ(found.winning_moves, expected.winning_moves);
  ASSERT_EQ(found.runs.size(), expected.runs.size());
  for (std::size_t i = 0; i < found.runs.size(); ++i)
    EXPECT_EQ(found.runs[i].digests, expected.runs[i].digests);
}

using SeveralRanks = OnBackend;
CYCLES_ON_EVERY_BACKEND(SeveralRanks);

TEST_P(SeveralRanks, AgreeWithTheReferenceAndWithOneProcess) {
  for (unsigned seed = 0; seed < cases(36); ++seed) {
    SCOPED_TRACE(seed);
    Rng rng(seed);
    const Position position = random_case(rng);
    Options asked =
        in_small_pieces(options(kAllRules[seed % 3]), kMethods[seed % 2], 4 + rng.below(40));
    asked.key_bits = rng.one_in(4) ? 128 : 0;
    asked.gpu_memory = 1 << 24;
    asked.bands = 1 + rng.below(6);
    const TempFolder folder;
    const Result alone = solve(position, asked);
    if (rng.one_in(2)) asked.workdir = folder.path();
    const Result found = solve_on_ranks(position, asked, 2 + rng.below(3));
    expect_same(found, alone);
    Options reference = options(asked.rules);
    reference.method = Method::reference;
    EXPECT_EQ(found.nimber, solve(position, reference).nimber);
  }
}

TEST(SharedRuns, StoppedAtEveryStepGoOnWithAnyNumberOfRanks) {
  for (const Method method : kMethods) {
    const Position position = position_of(method == Method::blocks ? "house:3" : "house:2");
    Options options = in_small_pieces({}, method, 8);
    options.winner_only = true;
    const Result expected = solve(position, options);
    const TempFolder folder;
    options.workdir = folder.path();
    options.time_limit = 0;
    std::optional<Result> found;
    unsigned starts = 0;
    for (; !found && starts < 1000; ++starts)
      error_of<Stopped>([&] { found = solve_on_ranks(position, options, 1 + starts % 4); });
    EXPECT_GT(starts, 12);
    expect_same(found.value(), expected);
  }
}

TEST(SharedRuns, SpillATableThatTheirMemoryDoesNotHold) {
  const Position position = position_of("fan:14");
  Options options;
  options.winner_only = options.digests = true;
  options.threads = 1;
  options.inner_edges = 14;  // Or the cut would follow the budget, and the digests with it.
  const Result expected = solve(position, options);
  // The halo that waits at a rank must fit too, however little the bands leave.
  for (const std::uint64_t mebibytes : {16U, 19U}) {
    const TempFolder folder;
    options.workdir = folder.path();
    options.memory = mebibytes << 20;
    const Result found = solve_on_ranks(position, options, 2);
    expect_same(found, expected);
    EXPECT_GT(found.runs.at(0).bands, 2);
    EXPECT_GT(found.runs[0].bytes_read, 0);
    EXPECT_LE(found.runs[0].rank_peak_bytes, options.memory);
  }
}

TEST(SharedRuns, SendEachFinishedPartOnceToEachRank) {
  Options options = in_small_pieces({}, Method::parts, 0);
  options.winner_only = true;
  const Position position = position_of("house:4");
  const RunReport roomy = solve_on_ranks(position, options, 2).runs.at(0);
  // Most of what is left is the forward pass, which sends a state for each batch that finds it.
  EXPECT_LT(roomy.bytes_exchanged, 4 * roomy.states * (roomy.key_bits / 8 + 1));
}

TEST(SharedRuns, MakeStoresThatOneProcessVerifiesAndThatTheyMend) {
  const Position position = position_of("house:3");
  for (const Method method : kMethods) {
    const TempFolder folder;
    Options options = in_small_pieces({}, method, 64);
    options.workdir = folder.path();
    options.keep = true;
    const Result made = solve_on_ranks(position, options, 3);
    EXPECT_EQ(made.runs.at(0).ranks, 3);
    EXPECT_GT(made.runs[0].bytes_exchanged, 0);
    EXPECT_EQ(verify_store(folder.path(), true, 50, {}).states, made.runs[0].states);
    std::set<fs::path> packs;
    for (const auto& entry : fs::directory_iterator(folder.path() / "run-store")) {
      if (entry.path().extension() == ".pack") packs.insert(entry.path());
    }
    fs::remove(*std::next(packs.begin(), static_cast<std::ptrdiff_t>(packs.size() / 2)));
    expect_same(solve_on_ranks(position, options, 2), made);
    EXPECT_EQ(verify_store(folder.path(), true, 50, {}).states, made.runs[0].states);
  }
}

TEST(SharedRuns, ComputeAgainWhatARankFindsDamaged) {
  const Position position = position_of("house:3");
  const TempFolder folder;
  Options options = in_small_pieces({}, Method::parts, 64);
  options.winner_only = true;
  const Result expected = solve(position, options);
  options.workdir = folder.path();
  std::atomic<bool> stop = false;
  options.stop = &stop;
  options.on_progress = [&](const Progress& now) {
    stop = stop || (now.phase == Phase::backward && now.level < 5);
  };
  EXPECT_THAT(error_of<Stopped>([&] { solve_on_ranks(position, options, 3); }),
              HasSubstr("on request"));
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    if (entry.path().extension() == ".pack") fs::resize_file(entry.path(), entry.file_size() - 1);
  }
  options.stop = nullptr;
  std::string notes;
  const auto listen = [&](unsigned rank, Options& own) {
    if (rank == 0) own.on_note = [&](const std::string& note) { notes += note; };
  };
  expect_same(solve_on_ranks(position, options, 2, listen), expected);
  EXPECT_THAT(notes, HasSubstr("computed again"));
}

TEST(SharedRuns, FailOnAllRanksWhenOneRunsOutOfMemory) {
  const auto starve = [](unsigned rank, Options& own) {
    own.memory = rank == 2 ? 20'000 : own.memory;
  };
  for (const Method method : kMethods) {
    EXPECT_THAT(error_of<LimitError>([&] {
                  solve_on_ranks(position_of("house:4"), in_small_pieces({}, method, 0), 3, starve);
                }),
                HasSubstr("on rank 2: this needs at least"));
  }
}

TEST(SharedRuns, AreSizedForEachRank) {
  Options options;
  options.memory = std::uint64_t{4} << 30;
  options.threads = 1;
  options.winner_only = true;
  const Position position = position_of("grid:3x4");
  EXPECT_FALSE(forecast(position, options).winner.value().fits);
  EXPECT_TRUE(forecast(position, options, 12).winner.value().fits);
  EXPECT_THAT(error_of<LimitError>([&] { solve_on_ranks(position, options, 2); }),
              HasSubstr("on each of 2 ranks"));
}

}  // namespace
}  // namespace cycles::test
