// Exact numbers, for payoffs and for telling a turn from a straight line.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <string>
#include <string_view>

namespace cycles::detail::games {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;
using Fraction = boost::multiprecision::number<boost::multiprecision::cpp_rational_backend,
                                               boost::multiprecision::et_off>;

/// Reads a number such as `-3`, `1/3` or `0.25`. An InputError starts with the place.
Fraction read_fraction(std::string_view word, const std::string& place);

}  // namespace cycles::detail::games
