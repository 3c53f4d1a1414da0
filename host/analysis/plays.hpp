// The positions that follow from one, as keys with every arrow kept, for walks through the game.
#pragma once

#include <functional>

#include "cycles/solve.hpp"
#include "cycles/strategy.hpp"
#include "methods/parts/game.hpp"

namespace cycles::detail {

class Plays {
 public:
  using Key = u128;
  using Moves = PartsView<Key>::Moves;
  static constexpr unsigned kMaxEdges = kKeyBits<Key> / 2;

  /// No cell may be complete. Throws LimitError if more than kMaxEdges are left to mark.
  explicit Plays(const Position& start);
  Plays(const Plays&) = delete;
  Plays& operator=(const Plays&) = delete;

  [[nodiscard]] const Position& start() const { return start_; }
  [[nodiscard]] const CompiledRules& rules() const { return layout_.compiled; }
  [[nodiscard]] Key root() const { return game_.root(); }
  /// By the standard rules, for a state with no complete cell.
  [[nodiscard]] Moves moves(Key state) const { return view_.moves(state); }
  /// The legal darts that are no death moves, for a state in which no cell can be completed.
  [[nodiscard]] Key safe_moves(Key state) const { return safe_view_.moves(state).legal; }
  [[nodiscard]] bool is_death_move(Key state, Key dart) const {
    return moves(with_dart(state, dart)).wins != 0;
  }

  [[nodiscard]] Move move_of(Key dart) const { return rules().moves[lowest_index(dart)]; }
  /// 0 if its edge cannot be marked at the start.
  [[nodiscard]] Key dart_of(Move move) const;
  [[nodiscard]] Position position(Key state) const;

  /// Those of the board that keep the start, the identity first. It finds them on first use.
  const std::vector<Strategy::Symmetry>& symmetries();
  /// These two need symmetries() to have been called.
  [[nodiscard]] Key least_image(Key state) const;
  [[nodiscard]] unsigned count_images(Key state) const;

 private:
  Position start_;
  PartsLayout layout_;
  CyclesParts<Key> game_;
  PartsView<Key> view_;
  PartsView<Key> safe_view_ = view_;
  std::map<Move, Key> darts_;
  std::vector<Strategy::Symmetry> symmetries_;
  SymmetryTables<Key> images_;
};

// Goes through the markings that legal play reaches.

/// Calls `visit(state, whether a cell is complete)` on those with this many more arrows.
void for_each_state(const Plays& plays, unsigned least, unsigned most,
                    const std::function<void(Plays::Key, bool)>& visit);

}  // namespace cycles::detail
