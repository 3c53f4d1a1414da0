// The plan of a run and its answer, and both as the records of a workdir have them, which
// docs/servers.md describes. Tests pin workdirs and stores of every form.
#pragma once

#include <variant>

#include "base/json.hpp"
#include "methods/blocks/plan.hpp"
#include "methods/listed/half.hpp"
#include "methods/parts/layout.hpp"
#include "methods/parts/level_store.hpp"

namespace cycles::detail {

/// The method, with all that fixes its keys and values.
using MethodLayout = std::variant<TableLayout, PartsLayout, ListedLayout>;

/// Fixed when a run starts.
struct RunPlan {
  Position root;   ///< Of the command that made the workdir.
  Rules rules;     ///< Of that command too.
  Position start;  ///< Of this run, on the same Board.
  Question question;
  Keeping keeping;
  Cost cost;
  MethodLayout layout;

  [[nodiscard]] Method method() const {
    return std::holds_alternative<PartsLayout>(layout) ? Method::parts : Method::blocks;
  }
};

Json plan_json(const RunPlan& plan);
/// Throws InputError, which names the folder, for a plan that a newer version wrote.
RunPlan plan_from_json(const Json& json, const std::string& folder);

Json answer_json(const Answer& answer, const Board& board);
Answer answer_from_json(const Json& json, const Board& board);

}  // namespace cycles::detail
