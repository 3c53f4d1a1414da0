// The boards that a table asks for.
#pragma once

#include "base/formula.hpp"
#include "base/json.hpp"
#include "cycles/survey.hpp"

namespace cycles::detail {

struct RowPlan {
  std::string name;
  Letters letters;
  std::optional<Position> base;  ///< If absent, the name is a family spec.
  std::vector<VertexId> rogues;
  Json failure;  ///< Null unless the board could not be read.

  /// Throws InputError or LimitError.
  [[nodiscard]] Position position(const LoadOptions& reading) const;
  [[nodiscard]] std::string rogue_names() const;
};

std::vector<RowPlan> plan_rows(const TableRequest& request, const SurveyOptions& options);

}  // namespace cycles::detail
