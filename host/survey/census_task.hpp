// One rank's part of a batch of a census: graphs go in, and rows and totals come out.
#pragma once

#include "survey/census_batch.hpp"

namespace cycles::detail {

/// `largest` is the largest nimber listed so far.
Json census_task(std::span<const CensusGraph* const> graphs, unsigned largest);

/// Returns "rows" in the order of the graphs, "totals", and the new "largest".
Json do_census_task(const Json& task, const CensusRequest& request, const Options& options);

}  // namespace cycles::detail
