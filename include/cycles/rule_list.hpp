// A strategy as a short list of rules, for normal play. docs/proofs.md describes its file.
//
// The player completes a cell whenever that can be done, and never makes a death move. Otherwise
// the first rule that allows a move decides. If none does, any move will do.
#pragma once

#include <functional>

#include "cycles/pairing.hpp"

namespace cycles {

/// One arrow or, with `either_way`, both on its edge.
struct Darts {
  Move move;
  bool either_way = false;
};

struct Rule {
  enum class Action : std::uint8_t {
    play,    ///< Play one of `darts`.
    answer,  ///< Play the move that is paired with the opponent's.
    spare,   ///< Mark an edge that has no unmarked partner.
  };

  Action action = Action::play;
  Darts darts{};
  std::optional<Darts> after{};  ///< The opponent's last move must be one of these darts.
  std::vector<Darts> present{};  ///< Each of these darts must be on the board.
  std::vector<Darts> absent{};   ///< None of these darts may be on the board.
};

struct RuleList {
  Position start;
  Pairing pairing;  ///< The pairing also names the player, and the opening if there is one.
  std::vector<Rule> rules;

  /// If the pairing names no player, the list is for the one to move just when there is an opening
  /// or an odd number of spare edges.
  [[nodiscard]] Player player() const;
};

/// A pairing file is such a file too. It must name its board unless `start` is given, and then may
/// name no other. `source` stands for the text in an InputError.
RuleList read_rules(std::string_view text, std::string_view source,
                    const std::optional<Position>& start = std::nullopt);
/// Whether the text starts as such a file does.
bool is_rules_file(std::string_view text);
std::string rules_file(const RuleList& list);
/// Writes the list in plain words.
std::string explain(const RuleList& list);

struct Advice {
  std::vector<Move> moves;  ///< The list is empty if every move is a death move.
  std::string why;          ///< The reason for the moves, such as "rule 2".
};

/// What the list allows in a position that follows from its start.
Advice advice_of(const RuleList& list, const Position& position);

struct RulesVerdict {
  bool wins = false;
  std::uint64_t positions = 0;
  std::vector<Move> refutation;  ///< A play that the rules allow, and lose.
  std::string ending;            ///< How that play goes wrong.
};

/// Plays against every line and every choice that the list leaves open, by the plain rules and with
/// no code of the solver's. Throws LimitError if there are too many.
RulesVerdict verify_rules(const RuleList& list, const Options& options = {});

struct RuleSearch {
  unsigned most_rules = 10;
  unsigned enough = 0;  ///< End at the first list with no more rules than this.
  double effort = 1;    ///< 1 is about half a minute of one core.
  std::uint64_t seed = 0;
  OnSearch on_progress{};
};

/// The shortest winning list that annealing finds, which depends only on the position and the
/// search. If Options::stop is set, it returns the best so far, or else throws Stopped.
std::optional<RuleList> find_rules(const Position& position, const RuleSearch& search = {},
                                   const Options& options = {});

}  // namespace cycles
