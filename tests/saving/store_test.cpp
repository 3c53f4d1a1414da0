#include "cycles/store.hpp"

#include "cycles/load.hpp"
#include "saving/disk/run_folder.hpp"
#include "support/program.hpp"
#include "support/random_boards.hpp"

namespace cycles::test {
namespace {

void make_store(const Position& position, Options options, const std::filesystem::path& folder) {
  options.workdir = folder;
  options.keep = true;
  solve(position, options);
}

/// Every position of some random plays against the reference, with no further run.
void expect_answers(const std::filesystem::path& folder, unsigned plays, bool is_outdated = false) {
  const Loaded loaded = load_board(folder);
  Options options;
  options.rules = loaded.store->rules;
  options.method = Method::reference;
  Solution reference(options);
  options.method = Method::automatic;
  options.store = loaded.store->path;
  Solution stored(options);
  Rng rng(1);
  for (unsigned play = 0; play < plays; ++play) {
    for (Position at = loaded.position; !at.finished(); at = random_position(rng, at, 1)) {
      EXPECT_EQ(stored.winning_moves(at), reference.winning_moves(at));
      if (loaded.store->winner_only) continue;
      EXPECT_EQ(stored.nimber(at), reference.nimber(at));
    }
  }
  EXPECT_EQ(stored.runs().size() > 1, is_outdated);
  EXPECT_TRUE(stored.runs().at(0).recalled);
}

TEST(Store, AnswersForAnyPositionWithoutSolving) {
  for (unsigned seed = 9000, stores = 0; stores < 48; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Rng rng(seed);
    const Position position =
        seed < 9012 ? position_of(seed < 9006 ? "lollipop:7,2" : "spokes:1,1,1,1,1,1,3")
                    : random_case(rng);
    Options options;
    options.rules = kAllRules[seed % 3];
    if (position.finished() || (options.rules == Rules::no_death && position.can_complete_cell()))
      continue;
    ++stores;
    options.method = seed % 2 == 0 ? Method::blocks : Method::parts;
    options.winner_only = rng.one_in(3);
    options.batch = 16;
    options.bands = 1 + rng.below(3);
    const TempFolder folder;
    make_store(position, options, folder.path());
    expect_answers(folder.path(), 6);
    EXPECT_GT(verify_store(folder.path(), true, 20, {}).positions, 0);
  }
}

TEST(Store, OfFormat1StillOpens) {
  for (const char* name : {"blocks", "parts"}) {
    SCOPED_TRACE(name);
    const std::filesystem::path folder = data_folder() / "stores-format-1" / name;
    expect_answers(folder, 40, name == std::string("blocks"));
    EXPECT_GT(verify_store(folder, true, 100, {}).states, 10);
  }
}

TEST(Store, ReadsOnlyThePiecesThatItNeeds) {
  const TempFolder folder;
  Options options;
  options.winner_only = true;
  make_store(position_of("prism:7"), options, folder.path());
  options.store = folder.path();
  options.threads = 1;  // With more, the peak depends on which of them get work.
  const Position position = position_of(folder.path(), "i1:i2 o3:o4 i5:o5");
  const Result result = solve(position, options);
  EXPECT_LT(5 * result.peak_bytes, result.runs.at(0).states * result.runs.at(0).value_bytes);
  options.store.clear();
  EXPECT_EQ(result.winning_moves, solve(position, options).winning_moves);
}

TEST(Store, SolvesAfreshForOtherRulesAndSaysSo) {
  const TempFolder folder;
  make_store(position_of("closed-butterfly"), {}, folder.path());
  const Outcome outcome = run_cycles("solve --rules no-death " + folder.path().string());
  EXPECT_THAT(outcome.out, HasSubstr("3 (no-death rules)"));
  EXPECT_THAT(outcome.err, HasSubstr("solved afresh"));
  EXPECT_THAT(run_cycles("solve " + folder.path().string()).out, HasSubstr("2 (standard rules)"));
}

TEST(Verify, SaysThatItSampled) {
  const std::string store = data_folder() / "stores-format-1" / "parts";
  EXPECT_THAT(run_cycles("verify " + store).out, HasSubstr("only sampled"));
  EXPECT_THAT(run_cycles("verify --full " + store).out, HasSubstr("follow from their moves"));
  EXPECT_EQ(run_cycles("verify " + data_folder().string()).code, 2);
}

TEST(Verify, FindsAWrongValueBehindARightChecksum) {
  for (const Method method : {Method::blocks, Method::parts}) {
    const TempFolder folder;
    Options options;
    options.method = method;
    make_store(position_of("two-story-house"), options, folder.path());
    detail::RunFolder run(folder.path() / "run-store");
    const std::size_t bytes = run.answer.at("value_bytes");
    const auto spoil = [&](detail::Extent& extent, std::size_t states, std::byte flipped) {
      std::vector<std::byte> values(states * bytes);
      run.packs.read(extent, values);
      for (std::byte& value : values) value ^= flipped;
      extent = run.packs.write(0, values);
    };
    if (method == Method::blocks) {
      // Each level of this table is one tile, and the last is the start.
      auto& [tile, extent] = *std::next(run.catalog.tiles.rbegin(), 2);
      spoil(extent, tile.rows.size(), std::byte{255});
    } else {
      detail::Piece& piece = run.catalog.levels.at(2).at(0);
      spoil(piece.values.value(), piece.states, std::byte{1});
    }
    run.save();
    const auto fault = [&](bool full, unsigned samples) {
      return error_of<std::runtime_error>([&] { verify_store(folder.path(), full, samples, {}); });
    };
    EXPECT_THAT(fault(false, 200), HasSubstr("after the moves"));
    EXPECT_THAT(fault(true, 0), HasSubstr("level 2"));
  }
}

}  // namespace
}  // namespace cycles::test
