#include "cycles/strategy.hpp"

#include "support/program.hpp"
#include "support/random_boards.hpp"

namespace cycles::test {
namespace {

std::string fault_in(const std::string& file) {
  return error_of<std::runtime_error>([&] { verify_strategy(read_strategy(file, "file")); });
}

TEST(Strategies, VerifyOnRandomCases) {
  for (unsigned seed = 0, checked = 0; checked < thinned(45); ++seed) {
    Rng rng(seed);
    const Position position =
        random_position(rng, Position(random_board(rng, 4 + rng.below(5))), rng.below(3));
    if (position.finished()) continue;
    ++checked;
    Options options;
    options.rules = kAllRules[seed % 3];
    const Strategy strategy = find_strategy(position, options);
    EXPECT_EQ(strategy.player, solve(position, options).winner) << "seed " << seed;
    EXPECT_EQ(fault_in(strategy_file(strategy)), "no error") << "seed " << seed;
  }
}

TEST(Strategies, VerifyOnAGridOf17Edges) {
  const TempFolder folder;
  const std::string file = folder.path() / "grid.strategy";
  ASSERT_EQ(run_cycles("strategy grid:2x3 -o " + file).code, 0);
  EXPECT_THAT(run_cycles("verify " + file).out, HasSubstr("for the first player"));
}

std::string pinned() { return read_file(data_folder() / "two-story-house-version-1.strategy"); }

TEST(TheVerifier, ReadsVersion1) { EXPECT_EQ(fault_in(pinned()), "no error"); }

TEST(TheVerifier, RejectsEveryLosingReplyAndEveryMissingOne) {
  const Strategy right = read_strategy(pinned(), "file");
  Options plain;
  plain.method = Method::reference;
  Solution reference(plain);
  int spoilt = 0;
  for (std::size_t i = 0; i < right.replies.size(); ++i) {
    Position at = right.start;
    for (EdgeId edge = 0; edge < right.replies[i].arrows.size(); ++edge) {
      const auto [u, v] = at.board().edges()[edge];
      if (right.replies[i].arrows[edge] != Arrow::none)
        at.play(right.replies[i].arrows[edge] == Arrow::forward ? Move{u, v} : Move{v, u});
    }
    Strategy wrong = right;
    for (const Move move : at.legal_moves()) {
      if (!reference.mover_wins(at.after(move))) continue;
      wrong.replies[i].move = move;
      EXPECT_THAT(fault_in(strategy_file(wrong)), HasSubstr("in the position"));
      ++spoilt;
    }
    wrong.replies.erase(wrong.replies.begin() + static_cast<std::ptrdiff_t>(i));
    EXPECT_THAT(fault_in(strategy_file(wrong)), HasSubstr("has no reply"));
  }
  EXPECT_GT(spoilt, 10);
}

TEST(TheVerifier, RejectsAFalseSymmetryAFalseWinnerAndACutFile) {
  const auto changed = [](const std::string& from, const std::string& to) {
    std::string file = pinned();
    return fault_in(file.replace(file.find(from), from.size(), to));
  };
  EXPECT_THAT(changed("symmetry", "symmetry keep a:b b:a\nsymmetry"),
              HasSubstr("symmetry 1 is false"));
  EXPECT_THAT(changed("symmetry", "symmetry keep a:b\nsymmetry"), HasSubstr("no permutation"));
  EXPECT_THAT(changed("winner first", "winner second"), HasSubstr("in the position"));
  EXPECT_THAT(changed("play normal", "play misere"), HasSubstr("in the position"));
  EXPECT_THAT(changed("strategy 1", "strategy 2"), HasSubstr("newer"));
  Strategy lopsided = find_strategy(parse("cell a b c\npath a d c"));
  lopsided.symmetries.push_back({{0, 3, 2, 1}, false});
  EXPECT_THAT(fault_in(strategy_file(lopsided)), HasSubstr("takes a cell to no cell"));

  const std::string file = pinned();
  for (std::size_t size = 20; size + 1 < file.size(); size += 7)
    EXPECT_NE(fault_in(file.substr(0, size)), "no error") << size;
  const Outcome outcome = run_cycles("verify -", file.substr(0, file.size() - 100));
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cut short: in the position"));
}

}  // namespace
}  // namespace cycles::test
