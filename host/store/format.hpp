// Format 1 of the records, which docs/servers.md describes. A test pins stores written in it.
#pragma once

#include "base/json.hpp"
#include "store/saved_run.hpp"

namespace cycles::detail {

Json plan_json(const SavedPlan& plan);
/// Throws InputError for a newer canonical form.
SavedPlan plan_from_json(const Json& json);

Json state_json(const SavedState& state, const Board& board);
SavedState state_from_json(const Json& json, const Board& board);

}  // namespace cycles::detail
