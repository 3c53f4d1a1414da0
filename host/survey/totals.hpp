// The totals of a census, by the number of edges, in JSON.
#pragma once

#include "base/json.hpp"
#include "cycles/survey.hpp"

namespace cycles::detail {

using Totals = std::map<unsigned, CensusTotals>;

/// A list of objects, as they are saved and sent.
Json totals_json(const Totals& totals);
void add_totals(Totals& totals, const Json& list);

/// As they are shown: with every count of the job, and a last line for all sizes unless there is
/// just one.
Json totals_lines(const Totals& totals, const Json& job);

}  // namespace cycles::detail
