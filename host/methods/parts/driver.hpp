// The driver takes a LevelMethod over any level store, from wherever the catalog stands to the end.
// It goes in steps, and between two steps it may save, or stop.
#pragma once

#include "cycles/solve.hpp"
#include "methods/parts/level_method.hpp"

namespace cycles::detail {

/// Makes both passes, and calls `read_answer` while the values of the seeds can be looked up. Adds
/// to the report's counts, times and digests. Throws Stopped, after a save if the store can.
template <class Key>
void drive(LevelMethod<Key>& method, LevelStore<Key>& store, double expected_states,
           RunReport& report, const std::function<void(const Lookup<Key>&)>& read_answer);

}  // namespace cycles::detail
