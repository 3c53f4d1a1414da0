// Seeded boards and positions of 20 to 35 edges, on which the planner is fitted and checked.
#pragma once

#include <fmt/ranges.h>

#include "cycles/families.hpp"
#include "support/random_boards.hpp"

namespace cycles::bench {

/// The fit uses the seeds below this one, and the check those from here on.
inline constexpr unsigned kFirstCheckedSeed = 1'000'000;

inline std::string family_member(test::Rng& rng) {
  const auto from = [&](unsigned least, unsigned most) {
    return least + rng.below(most - least + 1);
  };
  const std::array sizes{from(3, 14), from(3, 14), from(3, 14)};
  switch (rng.below(9)) {
    case 0: return fmt::format("house:{}", from(6, 10));
    case 1: return fmt::format("fan:{}", from(10, 17));
    case 2: return fmt::format("strip:{}", from(10, 17));
    case 3: return fmt::format("wheel:{}", from(10, 16));
    case 4: return fmt::format("prism:{}", from(7, 9));
    case 5: return fmt::format("grid:{}x{}", 1 + sizes[0] % 3, sizes[1]);
    case 6: return fmt::format("theta:{}", fmt::join(sizes, ","));
    case 7: return fmt::format("lollipop:{},{}", sizes[0] + sizes[1], sizes[2]);
    default: return fmt::format("spokes:{}", fmt::join(sizes, ","));
  }
}

/// A third of the cases are of a family, and half are later in play.
inline Position seeded_case(unsigned seed) {
  for (test::Rng rng(seed);;) {
    Board board = seed % 3 == 0 ? make_family(family_member(rng))
                                : test::random_board(rng, 20 + rng.below(16));
    if (board.edges().size() < 20 || board.edges().size() > 35) continue;
    Position position = test::random_position(rng, Position(std::move(board)),
                                              seed % 2 == 0 ? 0 : 1 + rng.below(4));
    if (!position.finished() && !position.can_complete_cell()) return position;
  }
}

}  // namespace cycles::bench
