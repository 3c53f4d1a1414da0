// Looks for the period in which a sequence ends. What it finds is an observation, never a proof.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace cycles::detail {

// The evidence that a period needs. Less than this arises by chance in a table of many lines.
inline constexpr std::size_t kLeastRounds = 3;   ///< Whole periods.
inline constexpr std::size_t kLeastValues = 10;  ///< Values in a row that follow it.

struct Term {
  std::int64_t at = 0;
  std::optional<std::int64_t> value;  ///< Absent if it is unknown.
};

/// value(n + length) = value(n) + adds, for each n sampled from `from` to `seen_to` - length.
struct Period {
  std::int64_t length = 0;
  std::int64_t adds = 0;
  std::int64_t from = 0;
  std::int64_t seen_to = 0;
  std::vector<std::int64_t> repeats;  ///< The values of the first round.
};

struct PeriodSearch {
  std::int64_t step = 1;  ///< Every two terms are a multiple of this apart.
  bool has_enough_values = false;
  std::optional<Period> period;
};

/// The terms must be in rising order of `at`. The evidence for a period lies in one run of known
/// values, a step apart, and covers at least its last half; every known value after the run must
/// fit as well. Of several, it gives the one with the most evidence, and then the shortest.
PeriodSearch find_period(std::span<const Term> terms, bool may_add);

}  // namespace cycles::detail
