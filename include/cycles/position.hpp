// A board with arrows on it. Moves are always checked by the standard rules, so a Position is
// one that legal play can reach.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "cycles/board.hpp"
#include "cycles/choices.hpp"

namespace cycles {

namespace detail {
struct BoardPatterns;
}

/// The arrow on an edge: `forward` points from its `u` to its `v`.
enum class Arrow : std::uint8_t { none, forward, backward };

enum class Player : std::uint8_t { first, second };
template <>
inline constexpr std::array<std::string_view, 2> kNames<Player>{"first", "second"};

class Position {
 public:
  /// The empty board.
  explicit Position(Board board);

  /// The position with these arrows, whose order is free. Throws InputError, and sets `*at_fault`
  /// to the index of an arrow to blame, if no legal play reaches it.
  static Position with_arrows(Board board, const std::vector<Move>& arrows,
                              std::size_t* at_fault = nullptr);

  /// Throws InputError with the reason if the move is illegal.
  void play(Move move);
  [[nodiscard]] Position after(Move move) const;

  [[nodiscard]] const Board& board() const;
  [[nodiscard]] const std::vector<Arrow>& arrows() const { return arrows_; }
  [[nodiscard]] const std::vector<Move>& played() const { return played_; }
  [[nodiscard]] Player to_move() const {
    return played_.size() % 2 == 0 ? Player::first : Player::second;
  }

  /// The rule set that the position's file, result or store named, if it named one. The functions
  /// that solve go by Options::rules, which settle_rules() in cycles/load.hpp works out.
  [[nodiscard]] std::optional<Rules> rules() const { return rules_; }
  void set_rules(std::optional<Rules> rules) { rules_ = rules; }

  /// The moves are in edge order, with death moves among them. A complete cell leaves none.
  [[nodiscard]] std::vector<Move> legal_moves() const;
  [[nodiscard]] bool cell_completed() const { return cell_completed_; }
  [[nodiscard]] bool finished() const;
  /// Whether the player to move can complete a cell at once.
  [[nodiscard]] bool can_complete_cell() const;
  /// Whether the opponent could complete a cell after this legal move.
  [[nodiscard]] bool is_death_move(Move move) const { return after(move).can_complete_cell(); }
  /// The unmarked edges on which each direction would make a sink or a source.
  [[nodiscard]] std::vector<EdgeId> unmarkable_edges() const;
  /// The cells that are directed all one way round, by their index.
  [[nodiscard]] std::vector<std::size_t> completed_cells() const;
  /// The number of edges that have a legal move on the empty board.
  [[nodiscard]] std::size_t markable_edges() const;

  [[nodiscard]] const detail::BoardPatterns& patterns() const { return *patterns_; }

 private:
  void mark(Move move);

  std::shared_ptr<const detail::BoardPatterns> patterns_;
  std::vector<Arrow> arrows_;
  std::vector<Move> played_;
  std::optional<Rules> rules_;
  bool cell_completed_ = false;
};

}  // namespace cycles
