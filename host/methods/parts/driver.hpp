// The one driver. It takes any method over any store, from wherever the catalog stands to the end,
// in steps. Between two steps it may save, or stop.
#pragma once

#include "cycles/solve.hpp"
#include "methods/blocks/tile_store.hpp"
#include "methods/parts/level_method.hpp"

namespace cycles::detail {

/// Makes both passes, and calls `read_answer` while the values of the seeds can be looked up. Adds
/// to the report's counts, times and digests. Throws Stopped, after a save if the store can.
template <class Key>
void drive(LevelMethod<Key>& method, LevelStore<Key>& store, double expected_states,
           RunReport& report, const std::function<void(const Lookup<Key>&)>& read_answer);

/// The same for a table, which has one pass. What it finds is left in Catalog::sums.
void drive(TilePass& pass, TileStore& store);

}  // namespace cycles::detail
