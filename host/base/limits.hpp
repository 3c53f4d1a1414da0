// The range of each option that takes a number. The command line and Python share it.
#pragma once

#include <array>
#include <string_view>

namespace cycles::detail {

struct Limit {
  std::string_view option;
  double least;
  double most;
};

/// Every planar graph has a vertex of degree 5 or less, which bounds the filters of a census.
inline constexpr auto kLimits = std::to_array<Limit>({{"bands", 1, 4096},
                                                      {"batch", 1, 1e18},
                                                      {"connectivity", 0, 5},
                                                      {"depth", 0, 1000},
                                                      {"effort", 1e-6, 1e9},
                                                      {"enough", 0, 100},
                                                      {"from", 0, 100},
                                                      {"inner_edges", 0, 32},
                                                      {"max_seconds", 0, 1e9},
                                                      {"min_degree", 0, 5},
                                                      {"most_rules", 0, 100},
                                                      {"nimber", 0, 256},
                                                      {"ranks", 1, 1e6},
                                                      {"repeats", 1, 1000},
                                                      {"samples", 1, 1e9},
                                                      {"search", 1, 2},
                                                      {"seed", 0, 4'294'967'295},
                                                      {"threads", 1, 4096},
                                                      {"value", 0, 256}});

}  // namespace cycles::detail
