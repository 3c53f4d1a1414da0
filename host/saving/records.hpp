// The plan of a run and its answer as a workdir records them, which docs/servers.md describes.
// Tests pin workdirs and stores of every form.
#pragma once

#include "base/json.hpp"
#include "methods/plan.hpp"

namespace cycles::detail {

struct SavedPlan {
  Position root;   ///< The position of the command that made the workdir.
  Rules rules;     ///< The rule set of that command.
  Position start;  ///< The position of this run, on the same Board as `root`.
  Question question;
  Retention retention;
  /// It is null if the method saves nothing but its answer, or no longer runs the saved form.
  std::unique_ptr<Plan> plan;
};

Json plan_json(const Position& root, Rules rules, const Position& start, const Plan& plan);
/// Throws InputError, which names the folder, for a plan that a newer version wrote.
SavedPlan plan_from_json(const Json& json, const std::string& folder);

Json answer_json(const Answer& answer, const Board& board);
Answer answer_from_json(const Json& json, const Board& board);

}  // namespace cycles::detail
