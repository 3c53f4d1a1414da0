// A text with ranges in it, and the plain texts that it stands for.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cycles::detail {

// Whole-number arithmetic on letters, such as `2a+1`, and conditions, such as `a<=b<=c, a%2==0`.

using Letters = std::vector<std::pair<char, std::int64_t>>;

/// Both functions throw InputError for a text that is ill-formed.
std::int64_t evaluate_formula(std::string_view text, const Letters& letters);
bool holds(std::string_view condition, const Letters& letters);

inline constexpr std::size_t kMaxTableRows = 1'000'000;

/// Plain text, and then a number, a formula, a range `1..9..2` or a named one `n=1..9`.
struct Slot {
  std::string before;
  std::string formula;  ///< The formula is empty if the slot has only text.
};

struct Instance {
  std::string text;
  Letters letters;
};

/// Throws LimitError if there are more rows than `most`, which the memory may have set.
void require_rows(std::size_t rows, std::size_t most);

/// The slots of `theta:1..6,a,b`.
std::vector<Slot> family_slots(std::string_view spec);

/// Lists the instances, with the last letter changing fastest. A range with no name has the letter
/// of its slot: a for the first. Throws InputError, or LimitError past `most`.
std::vector<Instance> sweep(std::vector<Slot> slots, std::span<const std::string> ranges,
                            std::span<const std::string> conditions,
                            std::size_t most = kMaxTableRows);

}  // namespace cycles::detail
