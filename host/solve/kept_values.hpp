// A finished run that has kept the value of every position after its start.
#pragma once

#include <map>

#include "methods/plan.hpp"

namespace cycles::detail {

class KeptValues {
 public:
  KeptValues(Position from, std::unique_ptr<Plan> planned, std::unique_ptr<Run> finished)
      : start(std::move(from)), plan(std::move(planned)), run(std::move(finished)) {}

  [[nodiscard]] bool answers(Question question) const;
  /// The same position on the board of `start`, if play from there leads to it.
  std::optional<Position> locate(const Position& position);
  /// The value of a located position that is legal under the rules played. It is exact if it is
  /// below `cap`.
  Bound bound(const Position& position, unsigned cap);
  /// The value of such a position as the values of its moves give it.
  Bound from_moves(const Position& position, unsigned cap);

  const Position start;
  const std::unique_ptr<const Plan> plan;
  const std::unique_ptr<Run> run;

 private:
  std::optional<Position> same_board_;  ///< The last position whose board was that of `start`.
  std::map<std::vector<Arrow>, Bound> worked_out_;
};

}  // namespace cycles::detail
