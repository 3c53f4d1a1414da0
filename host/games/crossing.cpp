#include "games/crossing.hpp"

#include "games/reading.hpp"
#include "games/solve_match.hpp"

namespace cycles::detail::games {
namespace {

/// The ways to resolve the regions from this one on that give the unknot.
u64 count_unknots(const Crossing& rules, u64 state, u32 region, u32 at) {
  if (region == rules.table.size) return rules.winner(state) == kRight ? 1 : 0;
  const u64 count = rules.table[region];
  const u32 bits = Crossing::width(count);
  u64 sum = 0;
  for (u64 plus = 0, ways = 1; plus <= count; ++plus) {
    sum += ways * count_unknots(rules, state | (plus << (at + bits)), region + 1, at + 2 * bits);
    ways = static_cast<u64>(u128{ways} * (count - plus) / (plus + 1));
  }
  return sum;
}

}  // namespace

GameResult solve_crossing(const GameRequest& request, Context& context) {
  if (request.play)
    throw InputError("the knot decides the Crossing Game, so it has no normal or misère play");
  Match<Crossing> match;
  match.how.two_sided = true;
  u64 alternating = 0;
  u32 at = 0;
  for (const u64 count : read_counts(request.input, "region", 10'000)) {
    if (count == 0)
      throw InputError(fmt::format("region {} has no crossing", match.table.size() + 1));
    const u32 bits = Crossing::width(count);
    if (at + 2 * bits >= kKeyBits<u64>)
      throw LimitError("the twist counts have more than 31 binary digits in all");
    match.table.push_back(count);
    match.start |= count << at;
    alternating |= count << (at + bits);
    at += 2 * bits;
  }
  const Crossing rules = match.view(OnHost{}).rules;
  const u64 determinant = rules.determinant(alternating);
  // Tables of knots write 3 1 3 as 313.
  const bool run_together = match.table.size() == 1 && match.table[0] > 9;
  const std::string reading =
      "a number of several digits is one region; put spaces between regions";
  if (determinant % 2 == 0 && run_together)
    throw InputError("the shadow is a link, since " + reading);
  if (determinant % 2 == 0)
    throw InputError(fmt::format(
        "the determinant is {}, which is even, so the shadow is a link and no knot", determinant));
  GameResult result = solve_match(match, request, context, [](u64 move) {
    return fmt::format("{}:{}1", move / 2 + 1, move % 2 == 0 ? '+' : '-');
  });
  if (run_together) result.notes.push_back(reading);
  result.determinant = determinant;
  if (rules.size(match.start) < 64) result.unknot_resolutions = count_unknots(rules, 0, 0, 0);
  return result;
}

}  // namespace cycles::detail::games
