// Whole-number arithmetic on letters, such as `2a+1`, and conditions, such as `a<=b<=c, a%2==0`.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace cycles::detail {

using Letters = std::vector<std::pair<char, std::int64_t>>;

/// Both functions throw InputError for a text that is ill-formed.
std::int64_t evaluate_formula(std::string_view text, const Letters& letters);
bool holds(std::string_view condition, const Letters& letters);

}  // namespace cycles::detail
