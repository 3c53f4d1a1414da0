// The rules as they are written, with a memo and nothing else: no darts, patterns, symmetry or
// deleted rogue edges. It is slow on purpose, and shares no logic with the methods that it checks.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "cycles/choices.hpp"
#include "cycles/position.hpp"
#include "runtime/context.hpp"

namespace cycles::detail {

class Reference {
 public:
  /// Throws LimitError, here or later, if the board is too large for it.
  Reference(const Board& board, Rules rules, Context& context);

  /// Nothing under no-death rules if a cell can be completed.
  std::optional<unsigned> nimber(const std::vector<Arrow>& arrows);
  std::vector<Move> winning_moves(const std::vector<Arrow>& arrows);

  [[nodiscard]] u64 positions() const { return memo_.size(); }

 private:
  /// An edge seen from one end, or walked along a cell: the arrow that leads away, or onward.
  struct Step {
    EdgeId edge;
    Arrow along;
  };

  [[nodiscard]] Step step(VertexId from, VertexId to) const;
  [[nodiscard]] bool all_one_way(const std::vector<Step>& steps) const;
  [[nodiscard]] bool cell_completed() const;
  bool can_complete_cell();
  /// Calls `visit(move)` with each move made that makes no sink and no source.
  template <class Visit>
  void for_each_move(Visit visit);
  unsigned value();

  Board board_;
  Rules rules_;
  std::vector<std::vector<Step>> around_vertex_;
  std::vector<std::vector<Step>> around_cell_;
  std::vector<Arrow> arrows_;
  std::unordered_map<std::string, unsigned> memo_;
  const Context& context_;
  Reservation reserved_;
};

}  // namespace cycles::detail
