// Guesses the number of classes of a piece without gluing it. The planner uses the guess to find
// cuts worth counting, and to carry a count on from the first edges of a half to all of them.
#pragma once

#include <array>
#include <vector>

#include "board/group.hpp"

namespace cycles::detail {

/// Each weight is a term of a natural logarithm. `cycles_fit_planner` fits them again, and rewrites
/// this list.
struct SizeWeights {
  double empty_piece = 1.70;
  double exposed_edge = 0.10;
  double most_merged = 0.92;  ///< The share of the sum that merging would save with no cut at all.
  double most_merged_on_the_way = 0.50;  ///< The same share for the largest piece of the gluing.
  double cell_openness = 1.21;  ///< A shared cell adds this to a cut's width, and a vertex 1.
  double shared_vertex = 0.10;
  double branch = 0.29;
  std::array<double, 3> shared_cell_by_edges_inside{0.03, 0.09, 0.18};
  std::array<double, 4> whole_cell_by_length_from_2{-0.14, -0.14, 0.13, 0.46};
  double threats = 0.25;
  /// Later in play, a vertex or a cell may have only one of its two patterns. It then counts for
  /// this share of its weight, and for this share of its openness.
  std::array<double, 2> lone_vertex{0.39, 1.17};
  std::array<double, 2> lone_cell{0.74, 0.76};
  /// The rest are for a thread, whose classes grow as a power of its length.
  double first_edge = 0.64;
  double off_cells = -0.04;
  double free_end = 0.01;
  std::array<double, 3> rises_on_a_cell{0.95, 2.14, 0.54};
  std::array<double, 3> rises_elsewhere{1.28, 0.66, 1.48};
};

class SizeModel {
 public:
  SizeModel(const CompiledRules& rules, bool no_death, const SizeWeights& weights = {});

  /// The natural logarithm of the number of classes of a piece or, `on_the_way`, of the largest
  /// piece that is made in gluing it.
  [[nodiscard]] double log_classes(EdgeSet piece, bool on_the_way = false) const;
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

  SizeWeights weights_;
  std::vector<Feature> features_;
};

}  // namespace cycles::detail
