// When the skeleton method is chosen, and a run by it. Its tables live in one process's memory, so
// it needs no store and no driver.
#pragma once

#include "methods/skeleton/cost.hpp"
#include "methods/skeleton/method.hpp"

namespace cycles::detail {

struct SkeletonPlan {
  skeleton::Skeleton skeleton;
  std::vector<skeleton::Shape> shapes;
  Cost cost;
};

/// Whether the rules and the options leave the method open.
bool may_use_skeleton(Rules rules, const Options& options);

/// The shapes of a skeleton, if its threads are few or the method was named. That is quick to tell,
/// and does not yet weigh the method against the others.
std::optional<std::vector<skeleton::Shape>> shapes_if_suited(const skeleton::Skeleton& skeleton,
                                                             Rules rules, const Options& options);

/// Whether the method is the choice, if it does the work of `runs` runs like this one at this cost.
bool prefers_skeleton(const Cost& cost, const Position& position, Question question, double runs,
                      const Options& options);

/// Nothing if another method is the choice. If this one was named and cannot take the board, throws
/// LimitError.
std::optional<SkeletonPlan> plan_skeleton(const Position& position, Question question,
                                          const Options& options);

Answer answer_by(const SkeletonPlan& plan, const Position& position, Rules rules, Context& context);

}  // namespace cycles::detail
