#include <numeric>

#include "solver/backends.hpp"
#include "solver/blocks/block_tables.hpp"
#include "solver/blocks/estimate.hpp"
#include "solver/blocks/split.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

using detail::u128;
using detail::u64;

detail::Split whole_board(const Position& position, bool symmetry) {
  const detail::CompiledRules rules = detail::compile_rules(position);
  return make_split(
      rules,
      symmetry ? detail::generate(rules.moves.size(), find_symmetries(rules).generators, 256)
               : detail::trivial_group(rules.moves.size()),
      0);
}

template <class Key>
std::vector<Key> children_of(Backend backend, const detail::Half<Key>& half, unsigned level,
                             const std::vector<Key>& states) {
  detail::Context context({});
  detail::Frontier<Key> frontier(half.levels(), context.memory);
  make_forward({backend, Retrograde::host}, half, context)->expand(level, states, frontier);
  const detail::HostArray<Key> children = frontier.take(level + 1);
  return {children.begin(), children.end()};
}

class Forward : public OnBackend {};
CYCLES_ON_EVERY_BACKEND(Forward);

TEST_P(Forward, WithNoReductionFindsEveryPositionOfABoardWithNoCell) {
  int checked = 0;
  for (const TableRow& row : read_table("families.tsv")) {
    const Position position = position_of(row.at("board"));
    if (!position.board().cells().empty()) continue;
    const detail::Half<u64> half(whole_board(position, false), detail::Side::outer, {false, false});
    detail::Context context({});
    u64 states = 0;
    const auto pass = make_forward({GetParam(), Retrograde::host}, half, context);
    for (const auto& level : find_levels(half, *pass, context)) states += level.size();
    EXPECT_EQ(states, std::stoull(row.at("positions"))) << row.at("board");
    ++checked;
  }
  EXPECT_GT(checked, 10);
}

// No game with over 32 outer edges can be solved in a test, so its first levels are counted.
TEST_P(Forward, UsesAll128BitsOfAKey) {
  const Position position = position_of("cycle:64");
  for (const bool symmetry : {false, true}) {
    const detail::Half<u128> half(whole_board(position, symmetry), detail::Side::outer,
                                  {false, false});
    const std::vector<u128> one = children_of<u128>(GetParam(), half, 0, {half.root()});
    const std::vector<u128> two = children_of(GetParam(), half, 1, one);
    EXPECT_EQ(one.size(), symmetry ? 1 : 128);
    // Two arrows agree or not at each distance, but neighbours must agree.
    EXPECT_EQ(two.size(), symmetry ? 2 * 32 - 1 : 4 * (64 * 63 / 2) - 2 * 64);
    EXPECT_TRUE(std::ranges::is_sorted(two));
  }
}

class Backward : public OnBackend {};
CYCLES_ON_EVERY_BACKEND(Backward);

TEST_P(Backward, AMissingChildIsAnErrorAndNeverAValue) {
  const detail::Split split = whole_board(position_of("line:2"), false);
  const detail::Half<u64> half(split, detail::Side::outer, {});
  detail::Context context({});
  const detail::BlockTables tables =
      detail::BlockTables::build(split, {}, false, false, context).value();
  const auto levels = find_levels(half, *detail::cpu::make_forward(half, context), context);
  const Retrograde where = GetParam() == Backend::cpu ? Retrograde::host : Retrograde::device;
  const auto pass = make_backward({GetParam(), where}, half, tables, context);
  const auto all_but_one = std::span(levels[1]).subspan(1);
  pass->evaluate(2, levels[2], {});
  pass->evaluate(1, all_but_one, levels[2]);
  EXPECT_THAT(error_of<std::logic_error>([&] { pass->evaluate(0, levels[0], all_but_one); }),
              HasSubstr("missing"));
}

TEST(Estimate, IsNearTheTrueNumberOfStates) {
  for (const char* board : {"grid:2x2", "fan:6", "theta:3,4,5", "spokes:3,4,5"}) {
    for (const bool no_death : {false, true}) {
      const detail::Split split = whole_board(position_of(board), false);
      const detail::Half<u64> half(split, detail::Side::outer, {no_death, true});
      detail::Context context({});
      double states = 0;
      for (const auto& level :
           find_levels(half, *detail::cpu::make_forward(half, context), context)) {
        states += static_cast<double>(level.size());
      }
      const std::vector<double> levels =
          estimate_levels(split.rules, (u128{1} << half.edges()) - 1, {no_death, true}, 4000);
      EXPECT_NEAR(std::accumulate(levels.begin(), levels.end(), 0.0) / states, 1, 0.15) << board;
    }
  }
}

}  // namespace
}  // namespace cycles::test
