// Counts the classes of a half, as far as a given effort goes. It glues the first edges for real,
// and lets the size model carry the count on over the rest.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "methods/blocks/gluing.hpp"
#include "methods/blocks/size_model.hpp"

namespace cycles::detail {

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

}  // namespace cycles::detail
