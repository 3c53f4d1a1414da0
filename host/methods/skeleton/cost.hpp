// What the skeleton method would take, from the lengths of the threads alone.
#pragma once

#include "methods/question.hpp"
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

}  // namespace cycles::detail::skeleton
