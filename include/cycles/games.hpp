// Games other than the Game of Cycles. docs/games.md gives their rules and their input.
//
//     const cycles::GameResult nim = cycles::solve_game({.game = "nim", .input = "3 4 5"}, {});
#pragma once

#include <span>

#include "cycles/solve.hpp"
#include "cycles/survey.hpp"

namespace cycles {

enum class Play : std::uint8_t { normal, misere };
template <>
inline constexpr std::array<std::string_view, 2> kNames<Play>{"normal", "misere"};

enum class Side : std::uint8_t { left, right };
template <>
inline constexpr std::array<std::string_view, 2> kNames<Side>{"left", "right"};

/// Who wins: the player to move, the other one, or one side whoever starts.
enum class OutcomeClass : std::uint8_t { next, previous, left, right };
template <>
inline constexpr std::array<std::string_view, 4> kNames<OutcomeClass>{"N", "P", "L", "R"};

struct GameRequest {
  std::string game{};
  std::string input{};
  std::optional<Play> play{};   ///< If absent, misère for Notakto and normal for the rest.
  bool partizan = false;        ///< For Roads.
  std::optional<Side> first{};  ///< To have the winner named. Both starters are always solved.
};

/// What happens when one side starts.
struct Opening {
  bool wins = false;
  std::uint64_t moves = 0;
  std::vector<std::string> winning_moves;
};

struct GameResult {
  std::optional<Play> play;  ///< Absent if the last move does not decide the game.
  bool two_sided = false;    ///< If not, `left` and `right` are the same.
  Opening left;
  Opening right;
  std::optional<unsigned> nimber;     ///< Of an impartial game in normal play.
  std::optional<std::string> number;  ///< Of Red-Blue Hackenbush in normal play, such as "-3/8".
  std::optional<std::uint64_t> determinant;         ///< Of a shadow.
  std::optional<std::uint64_t> unknot_resolutions;  ///< Of a shadow of up to 63 crossings.
  RunReport run;
  std::vector<std::string> notes;

  [[nodiscard]] const Opening& opening(Side side) const {
    return side == Side::left ? left : right;
  }
  [[nodiscard]] OutcomeClass outcome() const {
    if (left.wins == right.wins) return left.wins ? OutcomeClass::next : OutcomeClass::previous;
    return left.wins ? OutcomeClass::left : OutcomeClass::right;
  }
};

/// Those that solve_game() takes.
std::vector<std::string_view> game_names();

/// Uses the back end, resources, `split` and `symmetry` of the options. Backend::automatic is the
/// CPU. Throws InputError or LimitError.
GameResult solve_game(const GameRequest& request, const Options& options);

/// Rose picks a row and Colin a column. Both count from 1.
struct DominanceStep {
  bool row = false;
  unsigned removed = 0;
  unsigned by = 0;
  bool strict = false;
};

/// Numbers are exact fractions, such as "-1/2".
struct MatrixResult {
  std::vector<std::vector<std::string>> matrix;  ///< What Colin pays Rose.
  std::vector<DominanceStep> dominance;
  std::vector<std::vector<std::string>> reduced;  ///< What those steps leave.
  std::string value;
  std::vector<std::string> rose;
  std::vector<std::string> colin;
  bool unique = false;  ///< Neither player has another optimal strategy.
};

/// Takes rows such as "2 -1;-3 0", or "one-four-all". Throws InputError or LimitError.
MatrixResult solve_matrix(std::string_view input);

/// Solves any game, "matrix" too, and writes the result. Ranges in the input, or given here as for
/// a TableRequest, make a table that goes on past bad rows. Returns the status of the first.
RowStatus run_game(const GameRequest& request, std::span<const std::string> ranges,
                   std::span<const std::string> conditions, const SurveyOptions& options);

}  // namespace cycles
