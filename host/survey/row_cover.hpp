// Chooses which rows of one form to solve together. A batch costs what a board with the longest of
// each of its threads would, so one batch for all may be far dearer than several.
#pragma once

#include <functional>

#include "methods/skeleton/plan.hpp"

namespace cycles::detail {

using Reaches = std::vector<skeleton::Reach>;

struct Covering {
  /// The seconds that a batch of this reach takes, or nothing if it passes a limit.
  std::function<std::optional<double>(const Reaches&)> seconds;
  /// Whether a batch beats the other methods. Its costliest row comes first.
  std::function<bool(std::span<const std::size_t>, const Reaches&)> is_worthwhile;
};

/// Batches of two or more, by the index of each row.
std::vector<std::vector<std::size_t>> cover_rows(std::span<const Reaches> rows,
                                                 const Covering& covering);

}  // namespace cycles::detail
