// The referee's own statement of the rules, on a plain list of arrows. It takes nothing from the
// solver: only the board.
#pragma once

#include <vector>

#include "cycles/position.hpp"

namespace cycles::detail {

class PlainRules {
 public:
  using Marks = std::vector<Arrow>;

  struct Step {
    EdgeId edge;
    Arrow way;
  };

  explicit PlainRules(const Board& board);

  /// The move must be on an edge.
  [[nodiscard]] Step step(Move move) const;
  [[nodiscard]] const std::vector<std::vector<Step>>& rounds() const { return rounds_; }

  [[nodiscard]] bool has_cycle_cell(const Marks& marks) const;
  /// These two try arrows on the marks, and leave the marks as they were.
  [[nodiscard]] bool is_legal(Marks& marks, Step step) const;
  [[nodiscard]] bool can_complete(Marks& marks) const;
  /// The search ends once it has found `most`.
  [[nodiscard]] std::vector<Move> legal_moves(Marks marks,
                                              std::size_t most = ~std::size_t{0}) const;
  [[nodiscard]] Marks after(Marks marks, Move move) const;
  /// The legal moves that complete a cell.
  [[nodiscard]] std::vector<Move> completing_moves(Marks marks) const;

 private:
  const Board& board_;
  std::vector<std::vector<Step>> leaving_;
  std::vector<std::vector<Step>> rounds_;
};

}  // namespace cycles::detail
