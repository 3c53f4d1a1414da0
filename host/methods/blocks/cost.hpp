// The time and memory that a table takes, from the sizes of its halves.
#pragma once

#include <vector>

#include "methods/blocks/size_model.hpp"
#include "methods/blocks/table.hpp"
#include "methods/cost.hpp"
#include "methods/question.hpp"

namespace cycles::detail {

// Counts the classes of a half, as far as a given effort goes. It glues the first edges for real,
// and lets the size model carry the count on over the rest.

struct HalfSize {
  unsigned edges = 0;
  double classes = 1;
  double options = 0;  ///< Of a class, on average.
  /// The largest piece on the way, which is not always the last.
  double most_classes = 1;
  double glued_options = 0;  ///< Of all classes of all pieces on the way: the work of gluing.
};

/// From the model alone, with no order of gluing.
HalfSize guess_half(const SizeModel& model, EdgeSet edges);

class HalfCount {
 public:
  HalfCount(const CompiledRules& rules, Rules played, const SizeModel& model,
            std::vector<EdgeId> order, MemoryBudget& memory);

  /// Goes on gluing while HalfSize::glued_options is expected to stay within this.
  void count_up_to(double glued_options);

  [[nodiscard]] HalfSize size() const { return size_after(order_.size()); }
  [[nodiscard]] const std::vector<EdgeId>& order() const { return order_; }

 private:
  [[nodiscard]] HalfSize size_after(std::size_t edges) const;

  std::vector<EdgeId> order_;
  std::vector<double> log_guesses_;  ///< For each number of first edges.
  Contacts contacts_;
  MemoryBudget& memory_;
  Classes piece_;
  HalfSize counted_;
};

/// Seconds on one core of the machine in docs/performance.md, for each HalfSize::glued_options.
inline constexpr double kSecondsPerGluedOption = 20e-9;
inline constexpr double kTableCoresInACard = 120;

/// Gluing gains less than the fill does from many cores or from a GPU, and layout never leaves the
/// host. So in the choice of a cut, a table counts as this many core seconds longer than it is.
double surcharge(const HalfSize& outer, const HalfSize& inner);

Cost table_cost(const HalfSize& outer, const HalfSize& inner, std::size_t symmetries,
                Question question);

/// The cost of filling a table that is glued already, with another number of planes.
Cost refill_cost(const TableLayout& layout, const Table& table, Question question);

Price table_price(const Cost& cost, bool all_values, const Machine& machine, Backend backend);

}  // namespace cycles::detail
