// For the tests of the other games.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cycles/games.hpp"
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace cycles::test {

class OtherGames : public OnBackend {
 protected:
  static GameResult solved(const GameRequest& request) { return solve_game(request, options()); }
  static std::string outcome_of(const GameRequest& request) {
    return std::string(name_of(solved(request).outcome()));
  }
};

/// As the tables of known values have it.
inline std::string listed(const std::vector<std::string>& words, std::string_view between) {
  return words.empty() ? "-" : fmt::format("{}", fmt::join(words, between));
}

}  // namespace cycles::test
