// Every position that comes up while one player keeps the win, laid out so that a list of rules can
// be tried on all of them in microseconds.
#pragma once

#include "analysis/plays.hpp"
#include "runtime/context.hpp"
#include "runtime/memory.hpp"

namespace cycles::detail {

/// A rule on sets of darts, as Plays numbers them.
struct MaskRule {
  static constexpr u64 kAnswer = 0;  ///< As `play`, this value stands for the paired move.

  u64 play = kAnswer;
  u64 after = 0;  ///< Each of the three conditions is 0 if the rule does not have it.
  u64 present = 0;
  u64 absent = 0;
};

struct MaskList {
  std::vector<MaskRule> rules;
  std::size_t pairing = 0;  ///< An index into the search's list of pairings.
  u64 opening = 0;
};

/// Entry d is the dart that answers dart d, or 0.
using Answers = std::array<u64, 64>;

class WinningPlays {
 public:
  static constexpr unsigned kMaxEdges = 32;

  /// Throws LimitError if there are too many positions.
  WinningPlays(const Plays& plays, Context& context);

  [[nodiscard]] bool mover_wins() const { return mover_wins_; }
  /// The winning ones, if the mover wins and cannot complete a cell.
  [[nodiscard]] u64 openings() const {
    return turns_.empty() || !mover_wins_ ? 0 : turns_[0].winning;
  }

  /// What one thread needs in order to try lists.
  struct Scratch {
    std::vector<u32> seen;
    std::vector<u32> todo;
    u32 stamp = 0;
    u64 work = 0;  ///< The number of times that a rule has been tried at a turn.
  };

  /// The turns at which the list allows a losing move, counted up to `most`. After each, play goes
  /// on with a winning one.
  u32 count_faults(const MaskList& list, const Answers& answers, u32 most, Scratch& scratch) const;

 private:
  /// The winner is to move, and cannot complete a cell.
  struct Turn {
    u64 played;
    u64 safe;
    u64 winning;
    u32 first_wait;  ///< `waits_after_` has an entry for each winning move from this index on.
  };
  struct Reply {
    u32 turn;
    u32 dart;
  };

  bool mover_wins_ = false;
  std::vector<Turn> turns_;
  std::vector<u32> waits_after_;
  /// The opponent's moves, but for death moves, from each position in which the winner waits.
  std::vector<Reply> replies_;
  std::vector<u32> first_reply_{0};
  Reservation held_;
};

}  // namespace cycles::detail
