// The other games against their theory, and against plain searches that share nothing with them.
#include <functional>
#include <numeric>
#include <set>

#include "support/games.hpp"

namespace cycles::test {
namespace {

using GameProperties = OtherGames;
CYCLES_ON_EVERY_BACKEND(GameProperties);

Options unreduced(Options options) {
  options.reductions.split = options.reductions.symmetry = false;
  return options;
}

using Pieces = unsigned;  ///< A bit for each piece that is still there.
using NamedMoves = std::map<std::string, Pieces>;

/// Checks both openings against a search of the game tree.
void expect_as_searched(const GameResult& result, Pieces start, Play play,
                        const std::function<NamedMoves(Pieces, bool left)>& moves_of) {
  std::map<std::pair<Pieces, bool>, bool> known;
  const std::function<bool(Pieces, bool)> wins = [&](Pieces pieces, bool left) {
    if (!known.contains({pieces, left})) {
      const NamedMoves moves = moves_of(pieces, left);
      known[{pieces, left}] =
          moves.empty() ? play == Play::misere : std::ranges::any_of(moves, [&](const auto& move) {
            return !wins(move.second, !left);
          });
    }
    return known[{pieces, left}];
  };
  for (const bool left : {true, false}) {
    const Opening& opening = left ? result.left : result.right;
    std::vector<std::string> winning;
    for (const auto& [name, rest] : moves_of(start, left)) {
      if (!wins(rest, !left)) winning.push_back(name);
    }
    EXPECT_EQ(opening.wins, wins(start, left));
    EXPECT_EQ(opening.moves, moves_of(start, left).size());
    EXPECT_THAT(opening.winning_moves, ::testing::UnorderedElementsAreArray(winning));
  }
}

TEST_P(GameProperties, NimFollowsTheXorRuleEvenWhenItIsNotSplit) {
  Rng rng(1);
  for (int round = 0; round < 30; ++round) {
    std::vector<unsigned> piles(1 + rng.below(4));
    for (unsigned& pile : piles) pile = rng.below(round % 3 == 0 ? 2 : 9);
    const std::string input = fmt::format("{}", fmt::join(piles, " "));
    SCOPED_TRACE(input);
    const unsigned sum = std::reduce(piles.begin(), piles.end(), 0U, std::bit_xor());
    std::vector<std::string> winning;
    for (std::size_t i = 0; i < piles.size(); ++i) {
      if ((piles[i] ^ sum) < piles[i])
        winning.push_back(fmt::format("{}:{}>{}", i + 1, piles[i], piles[i] ^ sum));
    }
    for (const Options& each : {options(), unreduced(options())}) {
      const GameResult result = solve_game({"nim", input}, each);
      EXPECT_EQ(result.nimber, sum);
      EXPECT_EQ(result.left.winning_moves, winning);
      EXPECT_EQ(solve_game({"nim", input, Play::misere}, each).left.wins,
                (sum != 0) == (std::ranges::max(piles) > 1));
    }
  }
  const GameResult widest = solved({"nim", "1 1 1 1 1 1 1 1 1 1 1 1 1 1 0 255"});
  EXPECT_EQ(widest.nimber, 255);
  EXPECT_GE(widest.run.states, 254);
  EXPECT_EQ(outcome_of({"nim", "1 1 1 1 1 1 1 1 1 1 1 1 1 1 2 2", Play::misere}), "P");
}

struct Twig {
  unsigned from;
  unsigned to;
  char colour;

  [[nodiscard]] std::string name() const { return fmt::format("{}-{}:{}", from, to, colour); }
};
using Bush = std::vector<Twig>;

Bush random_bush(Rng& rng, std::string_view colours, unsigned most) {
  Bush bush;
  for (unsigned vertices = 1, edges = 1 + rng.below(most); bush.size() < edges;) {
    const unsigned from = rng.below(vertices);
    const unsigned to = rng.below(3) == 0 ? rng.below(vertices) : vertices++;
    bush.push_back({from, to, colours[rng.below(colours.size())]});
  }
  return bush;
}

std::string bush_text(const Bush& bush) {
  std::string text;
  for (const Twig& twig : bush) text += twig.name() + ' ';
  return text;
}

/// The edges among these that a vertex reaches, and their ends.
std::pair<Pieces, std::set<unsigned>> reach(const Bush& bush, Pieces edges, unsigned vertex) {
  std::set<unsigned> vertices{vertex};
  Pieces reached = 0;
  for (std::size_t i = 0; i < bush.size() * bush.size(); ++i) {
    const Pieces edge = 1U << (i % bush.size());
    const Twig& twig = bush[i % bush.size()];
    if ((edges & edge) == 0 || !(vertices.contains(twig.from) || vertices.contains(twig.to)))
      continue;
    vertices.insert({twig.from, twig.to});
    reached |= edge;
  }
  return {reached, vertices};
}

unsigned by_fusion_and_colon(Bush bush) {
  for (std::size_t i = 0; i < bush.size(); ++i) {
    const unsigned kept = std::min(bush[i].from, bush[i].to);
    const unsigned fused = std::max(bush[i].from, bush[i].to);
    if (!reach(bush, ~(1U << i), kept).second.contains(fused)) continue;
    for (Twig& twig : bush)
      twig = {twig.from == fused ? kept : twig.from, twig.to == fused ? kept : twig.to, 'G'};
  }
  const std::function<unsigned(unsigned, const Twig*)> above = [&](unsigned vertex,
                                                                   const Twig* stem) {
    unsigned sum = 0;
    for (const Twig& twig : bush) {
      if (&twig == stem || (twig.from != vertex && twig.to != vertex)) continue;
      sum ^= twig.from == twig.to ? 1 : 1 + above(twig.from + twig.to - vertex, &twig);
    }
    return sum;
  };
  return above(0, nullptr);
}

TEST_P(GameProperties, GreenHackenbushFollowsTheColonAndFusionPrinciples) {
  Rng rng(2);
  for (int round = 0; round < 100; ++round) {
    const Bush bush = random_bush(rng, "G", 14);
    EXPECT_EQ(solved({"hackenbush", bush_text(bush)}).nimber, by_fusion_and_colon(bush))
        << bush_text(bush);
  }
}

TEST_P(GameProperties, HackenbushAgreesWithASearch) {
  Rng rng(3);
  for (std::size_t round = 0; round < 60; ++round) {
    const Bush bush = random_bush(rng, std::array{"G", "BR", "BRG"}[round % 3], 8);
    SCOPED_TRACE(bush_text(bush));
    for (const Play play : {Play::normal, Play::misere}) {
      expect_as_searched(solved({"hackenbush", bush_text(bush), play}), (1U << bush.size()) - 1,
                         play, [&](Pieces edges, bool left) {
                           NamedMoves moves;
                           for (std::size_t i = 0; i < bush.size(); ++i) {
                             if ((edges >> i) % 2 == 1 && bush[i].colour != (left ? 'R' : 'B'))
                               moves[bush[i].name()] = reach(bush, edges ^ (1U << i), 0).first;
                           }
                           return moves;
                         });
    }
  }
}

TEST_P(GameProperties, RedBlueNumbersAreExactToTheLastEdge) {
  EXPECT_EQ(solved({"hackenbush", "BR62"}).number, fmt::format("1/{}", std::uint64_t{1} << 62));
  EXPECT_EQ(solved({"hackenbush", "R63"}).number, "-63");
  EXPECT_EQ(solved({"hackenbush", "B3R2+RB+0-1:R"}).number, "3/4");
}

using Corner = std::array<int, 2>;
using Streets = std::vector<std::array<Corner, 2>>;

NamedMoves drives(const Streets& streets, Pieces open, int way) {
  NamedMoves moves;
  const std::function<void(const Corner*, const Corner*, Pieces)> drive =
      [&](const Corner* from, const Corner* at, Pieces left) {
        bool turned = false;
        std::vector<std::size_t> removed;
        for (std::size_t i = 0; i < streets.size(); ++i) {
          if (((open ^ left) >> i) % 2 == 1) removed.push_back(i + 1);
          for (std::size_t end = 0; end < 2 && (left >> i) % 2 == 1; ++end) {
            const Corner& to = streets[i][1 - end];
            if (at != nullptr &&
                (streets[i][end] != *at || way * (((*at)[0] - (*from)[0]) * (to[1] - (*at)[1]) -
                                                  ((*at)[1] - (*from)[1]) * (to[0] - (*at)[0])) <=
                                               0))
              continue;
            turned = true;
            drive(&streets[i][end], &to, left ^ (1U << i));
          }
        }
        if (!turned && at != nullptr) moves[fmt::format("{}", fmt::join(removed, "-"))] = left;
      };
  drive(nullptr, nullptr, open);
  return moves;
}

std::pair<Streets, std::string> random_streets(Rng& rng, bool zigzags) {
  Streets streets;
  std::vector<std::string> pieces;
  for (int x = 0; zigzags && streets.size() < 7; x += 2) {
    int y = static_cast<int>(rng.below(2));
    const unsigned length = 1 + rng.below(5);
    pieces.push_back((y == 1 ? 'D' : 'U') + std::to_string(length));
    for (unsigned i = 0; i < length; ++i, ++x, y = 1 - y)
      streets.push_back({{{x, y}, {x + 1, 1 - y}}});
  }
  while (!zigzags && streets.size() < 7) {
    const Corner from{static_cast<int>(rng.below(2)), static_cast<int>(rng.below(3))};
    const unsigned step = 1 + rng.below(3);
    const Corner to{from[0] + static_cast<int>(step % 2), from[1] + static_cast<int>(step / 2)};
    if (std::ranges::count(streets, std::array{from, to}) > 0) continue;
    streets.push_back({from, to});
    pieces.push_back(fmt::format("{} {}", fmt::join(from, ","), fmt::join(to, ",")));
  }
  return {streets, listed(pieces, zigzags ? "+" : ";")};
}

TEST_P(GameProperties, RoadsAgreesWithASearch) {
  Rng rng(4);
  for (int round = 0; round < 48; ++round) {
    const auto made = random_streets(rng, round % 2 == 0);
    const bool partizan = round / 2 % 2 == 0;
    const Play play = round / 4 % 2 == 0 ? Play::normal : Play::misere;
    SCOPED_TRACE(made.second);
    expect_as_searched(solved({"roads", made.second, play, partizan}),
                       (1U << made.first.size()) - 1, play, [&](Pieces open, bool left) {
                         return drives(made.first, open, partizan && left ? 1 : -1);
                       });
  }
}

TEST_P(GameProperties, ZigzagsKeepTheirValuesAtTheEdgeOfTheKey) {
  const auto nimber = [](const std::string& input) {
    return solved({"roads", input}).nimber.value();
  };
  EXPECT_EQ(nimber("U61+D61+D1"), nimber("U61") ^ nimber("D61") ^ 1);
  EXPECT_EQ(nimber("U126"), nimber("D126"));  // The first is too long to be laid out anew.
}

TEST_P(GameProperties, NotaktoAgreesWithASearch) {
  constexpr std::array<Pieces, 8> kLines{07, 070, 0700, 0111, 0222, 0444, 0421, 0124};
  const auto over = [&](Pieces empty) {
    return std::ranges::any_of(kLines, [&](Pieces line) { return (line & empty) == 0; });
  };
  for (Pieces start = 0777; start > 7; start -= 7) {
    if (over(start)) continue;
    std::string input;
    for (unsigned i = 0; i < 9; ++i)
      input += std::string(i == 3 || i == 6 ? "/" : "") + ((start >> i) % 2 == 1 ? '.' : 'X');
    SCOPED_TRACE(input);
    for (const Play play : {Play::normal, Play::misere}) {
      expect_as_searched(
          solved({"notakto", input, play}), start, play, [&](Pieces empty, bool /*left*/) {
            NamedMoves moves;
            for (unsigned i = 0; i < 9 && !over(empty); ++i) {
              if ((empty >> i) % 2 == 1)
                moves[fmt::format("{},{}", i / 3 + 1, i % 3 + 1)] = empty ^ (1U << i);
            }
            return moves;
          });
    }
  }
}

TEST_P(GameProperties, NotaktoOnSeveralBoardsAgreesWithASearch) {
  constexpr std::array<Pieces, 8> kLines{07, 070, 0700, 0111, 0222, 0444, 0421, 0124};
  const auto is_dead = [&](Pieces empty, unsigned board) {
    return std::ranges::any_of(kLines,
                               [&](Pieces line) { return (line << 9 * board & empty) == 0; });
  };
  Rng rng(5);
  for (int round = 0; round < 12; ++round) {
    const unsigned boards = 2 + rng.below(2);
    Pieces start = 0;
    std::string input;
    for (unsigned board = 0; board < boards; ++board) {
      // The last of three is out of play, to keep the search small.
      do {
        start = start % (1U << 9 * board) +
                ((rng.below(512) | rng.below(512)) & 0757U) * (1U << 9 * board);
      } while (is_dead(start, board) != (board == 2));
      for (unsigned i = 0; i < 9; ++i) {
        input += i % 3 != 0 ? "" : i != 0 ? "/" : board != 0 ? ", " : "";
        input += (start >> (9 * board + i)) % 2 == 1 ? '.' : 'X';
      }
    }
    SCOPED_TRACE(input);
    const Play play = round % 2 == 0 ? Play::normal : Play::misere;
    expect_as_searched(solved({"notakto", input, play}), start, play,
                       [&](Pieces empty, bool /*left*/) {
                         NamedMoves moves;
                         for (unsigned i = 0; i < 9 * boards; ++i) {
                           if ((empty >> i) % 2 == 1 && !is_dead(empty, i / 9))
                             moves[fmt::format("{}:{},{}", i / 9 + 1, i / 3 % 3 + 1, i % 3 + 1)] =
                                 empty ^ (1U << i);
                         }
                         return moves;
                       });
  }
}

TEST_P(GameProperties, NoReductionOrBackEndChangesAResult) {
  const std::vector<GameRequest> requests{
      {"notakto", "X.XX./.XX.X/XX..X/X..XX/.X.X."},
      {"notakto", ".XXXXXX./X.XXXX.X/XX.XXXXX/XXXX.XX./XXX.XXXX/.XXXX.XX/XX.XXX.X/X.XXXXX."},
      {"notakto", "X../.X./..., .X./X../..X, XX./X../..X"},
      {"roads", "U9+D4", {}, true},
      {"kayles", "7 4", Play::misere},
      {"crossing", "2 1 1 1 2"},
      {"hackenbush", "0-1:G 1-2:B 2-0:R GRB"}};
  for (const GameRequest& request : requests) {
    SCOPED_TRACE(request.input);
    Options hashed = options();
    hashed.digests = true;
    hashed.batch = 50;
    const GameResult result = solve_game(request, hashed);
    EXPECT_EQ(result.run.backend, GetParam());
    const GameResult plain = solve_game(request, unreduced({}));
    EXPECT_EQ(result.left.winning_moves, plain.left.winning_moves);
    EXPECT_EQ(result.right.winning_moves, plain.right.winning_moves);
    hashed.backend = Backend::cpu;
    EXPECT_EQ(result.run.digests, solve_game(request, hashed).run.digests);
  }
}

double approximately(const std::string& fraction) {
  const std::size_t slash = fraction.find('/');
  return std::stod(fraction) /
         (slash == std::string::npos ? 1 : std::stod(fraction.substr(slash + 1)));
}

TEST(MatrixGames, HaveOptimalStrategiesAndDominanceKeepsTheValue) {
  Rng rng(6);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::vector<int>> matrix(1 + rng.below(5), std::vector<int>(1 + rng.below(5)));
    std::string input;
    for (std::vector<int>& row : matrix) {
      for (int& entry : row) entry = static_cast<int>(rng.below(5)) - 2;
      input += fmt::format("{};", fmt::join(row, " "));
    }
    SCOPED_TRACE(input);
    const MatrixResult result = solve_matrix(input);
    std::vector<double> rows(matrix.size());
    std::vector<double> columns(matrix[0].size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t j = 0; j < columns.size(); ++j) {
        rows[i] += matrix[i][j] * approximately(result.colin[j]);
        columns[j] += matrix[i][j] * approximately(result.rose[i]);
      }
    }
    EXPECT_NEAR(std::ranges::max(rows), approximately(result.value), 1e-9);
    EXPECT_NEAR(std::ranges::min(columns), approximately(result.value), 1e-9);
    std::string reduced;
    for (const auto& row : result.reduced) reduced += listed(row, " ") + ';';
    EXPECT_EQ(solve_matrix(reduced).value, result.value);
  }
}

TEST(MatrixGames, AreExactAndKnowWhenPlayIsNotUnique) {
  EXPECT_EQ(solve_matrix("0.1 0;0 1/3").value, "1/13");
  EXPECT_EQ(solve_matrix("010, −08").value, "-8");
  EXPECT_EQ(solve_matrix("100000000000000000001 0;0 1").value,
            "100000000000000000001/100000000000000000002");
  EXPECT_FALSE(solve_matrix("1 1").unique);
  EXPECT_FALSE(solve_matrix("1 -1;-1 1;0 0").unique);
  EXPECT_FALSE(solve_matrix("1 0;0 0;-1 -1").unique);
  EXPECT_TRUE(solve_matrix("1 2;0 3").unique);
}

}  // namespace
}  // namespace cycles::test
