#include "games/road_map.hpp"
#include "games/solve_match.hpp"

namespace cycles::detail::games {

GameResult solve_roads(const GameRequest& request, Context& context) {
  std::vector<std::string> notes;
  const Match<Roads> match = read_roads(request.input, request.partizan, notes);
  GameResult result = solve_match(match, request, context,
                                  [&](u128 removed) { return numbered(removed, match.start); });
  result.notes.insert(result.notes.end(), notes.begin(), notes.end());
  return result;
}

}  // namespace cycles::detail::games
