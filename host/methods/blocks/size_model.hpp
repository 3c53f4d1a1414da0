// Guesses the number of classes of a piece without gluing it. The planner uses the guess to find
// cuts worth counting, and to carry a count on from the first edges of a half to all of them.
#pragma once

#include <vector>

#include "board/group.hpp"

namespace cycles::detail {

class SizeModel {
 public:
  SizeModel(const CompiledRules& rules, bool no_death);

  /// The natural logarithm of the number of classes.
  [[nodiscard]] double log_classes(EdgeSet piece) const;
  /// The same for the table: the piece and the rest of the board together.
  [[nodiscard]] double log_entries(EdgeSet piece) const {
    return log_classes(piece) + log_classes(~piece);
  }

  /// The edges of a piece in an order that keeps the pieces on the way small.
  [[nodiscard]] std::vector<EdgeId> gluing_order(EdgeSet piece) const;

 private:
  /// A vertex, a cell or a thread, with what it adds for each number of its edges in the piece.
  struct Feature {
    EdgeSet edges;
    std::vector<double> weights;
    double openness = 0;   ///< What it adds to the width of a cut that goes through it.
    bool exposes = false;  ///< Whether such a cut lets the other side see each of its edges.
  };

  std::vector<Feature> features_;
};

}  // namespace cycles::detail
