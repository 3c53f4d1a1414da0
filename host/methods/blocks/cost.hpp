// The time and memory that a table takes, from the sizes of its halves.
#pragma once

#include "methods/blocks/half_count.hpp"
#include "methods/blocks/table.hpp"
#include "methods/cost.hpp"
#include "methods/question.hpp"

namespace cycles::detail {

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
