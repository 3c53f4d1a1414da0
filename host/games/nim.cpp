#include "games/nim.hpp"

#include "games/reading.hpp"
#include "games/solve_match.hpp"

namespace cycles::detail::games {

GameResult solve_nim(const GameRequest& request, Context& context) {
  const std::vector<u32> piles = read_counts(request.input, "pile", 255);
  if (piles.size() > Nim::kPiles)
    throw LimitError(
        fmt::format("there are {} piles, and {} is the most", piles.size(), Nim::kPiles));
  Match<Nim> match;
  for (std::size_t i = 0; i < piles.size(); ++i) match.start |= u128{piles[i]} << (8 * i);
  return solve_match(match, request, context, [&](u128 move) {
    const auto pile = static_cast<u32>(move / 256);
    return fmt::format("{}:{}>{}", pile + 1, piles[pile], move % 256);
  });
}

}  // namespace cycles::detail::games
