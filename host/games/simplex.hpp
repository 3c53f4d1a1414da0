// The column player's side of a zero-sum game, by the simplex method in exact arithmetic.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace cycles::detail::games {

// Exact numbers, for payoffs and for telling a turn from a straight line.

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;
using Fraction = boost::multiprecision::number<boost::multiprecision::cpp_rational_backend,
                                               boost::multiprecision::et_off>;

/// Reads a number such as `-3`, `1/3` or `0.25`. An InputError starts with the place.
Fraction read_fraction(std::string_view word, const std::string& place);

using Payoffs = std::vector<std::vector<Fraction>>;

struct Mixture {
  Fraction value;  ///< The most that the mixture pays against any row.
  std::vector<Fraction> weights;
  bool unique = false;
};

Mixture best_columns(const Payoffs& payoffs);

}  // namespace cycles::detail::games
