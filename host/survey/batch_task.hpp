// A batch of rows of one form as a task for a rank, and the results that its rows make of the
// answer.
#pragma once

#include "base/json.hpp"
#include "cycles/solve.hpp"
#include "methods/skeleton/skeleton.hpp"

namespace cycles::detail {

/// The rules by which a batch is played.
Rules rules_of_batches(const Options& options);

Json batch_task(std::span<const skeleton::Skeleton* const> members);
[[nodiscard]] bool is_batch_task(const Json& task);
/// Returns what it found for each member, or an empty list if the batch turned out too large.
Json do_batch_task(const Json& task, const Options& options);

Result result_from_batch(const Position& position, const Json& found, const Options& options);

}  // namespace cycles::detail
