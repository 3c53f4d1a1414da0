// The time and memory that a table takes, from the sizes of its halves.
#pragma once

#include "methods/blocks/half_count.hpp"
#include "methods/question.hpp"

namespace cycles::detail {

/// Seconds on one core of the machine in docs/performance.md, for each HalfSize::glued_options.
inline constexpr double kSecondsPerGluedOption = 20e-9;

/// The part of a table's core seconds that goes to gluing its halves and laying them out.
double seconds_before_fill(const HalfSize& outer, const HalfSize& inner);

Cost table_cost(const HalfSize& outer, const HalfSize& inner, std::size_t symmetries,
                Question question);

}  // namespace cycles::detail
