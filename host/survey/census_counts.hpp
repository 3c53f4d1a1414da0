// The further things that a census can count: what settles each game, and the shapes of the
// brainless ones.
#pragma once

#include "survey/census_batch.hpp"

namespace cycles::detail {

/// Those asked for, and those that the list needs.
std::set<Counted> counts_of(const CensusRequest& request);

/// The names under which the totals have a count.
std::vector<std::string> names_of(Counted counted);

/// Adds the keys `mirror`, `pairing` and `shape` to the game's `further`, as far as they are
/// counted. Throws LimitError.
void look_further(const Board& graph, CensusGame& game, const std::set<Counted>& counts,
                  const Options& options);

/// The names of the counts to which a game adds.
std::vector<std::string> counted_under(const CensusGame& game);

}  // namespace cycles::detail
