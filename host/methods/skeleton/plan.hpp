// Whether the skeleton method suits a board, and what it would take, from the lengths of the
// threads alone.
#pragma once

#include "methods/plan.hpp"
#include "methods/skeleton/shapes.hpp"

namespace cycles::detail::skeleton {

/// How far one thread reaches, in one position or over several.
struct Reach {
  u32 shortest = kMaxEdges;
  u32 longest = 0;
  std::array<u32, 2> tips{};  ///< The most unmarked edges at each end.
  u32 unmarked = 0;

  void take_in(const Reach& other);
};

/// For each thread.
std::vector<Reach> reach_of(const Skeleton& skeleton);

Cost predict(const Form& form, std::span<const Reach> reach, std::span<const Shape> shapes,
             Rules rules);

/// Whether the rules and the options leave the method open.
bool is_allowed(Rules rules, const Options& options);
/// The shapes of a skeleton, if its threads are few or the method was named. That is quick to tell.
std::optional<std::vector<Shape>> shapes_if_suited(const Skeleton& skeleton, Rules rules,
                                                   const Options& options);

}  // namespace cycles::detail::skeleton
