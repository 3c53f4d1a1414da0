#include "games/kayles.hpp"

#include "games/reading.hpp"
#include "games/solve_match.hpp"

namespace cycles::detail::games {

GameResult solve_kayles(const GameRequest& request, Context& context) {
  Match<Kayles> match;
  u32 place = 0;
  for (const u32 pins : read_counts(request.input, "row", 64)) {
    if (place + pins > 64) throw LimitError("the pins and the gaps between rows are more than 64");
    for (u32 i = 0; i < pins; ++i) match.start |= u64{1} << (place + i);
    place += pins + 1;
  }
  return solve_match(match, request, context,
                     [&](u64 fallen) { return numbered(fallen, match.start); });
}

}  // namespace cycles::detail::games
