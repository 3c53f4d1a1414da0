// Finds room for a new edge at a vertex of a drawing.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "cycles/board.hpp"

namespace cycles::detail {

/// The point this far from `at`, in the middle of the widest angle between the lines to `others`.
inline Point in_widest_corner(Point at, const std::vector<Point>& others, double distance) {
  std::vector<double> angles;
  for (const Point to : others) angles.push_back(std::atan2(to.y - at.y, to.x - at.x));
  if (angles.empty()) return {at.x, at.y + distance};
  std::ranges::sort(angles);
  angles.push_back(angles[0] + 2 * std::numbers::pi);
  std::size_t widest = 0;
  for (std::size_t i = 1; i + 1 < angles.size(); ++i) {
    if (angles[i + 1] - angles[i] > angles[widest + 1] - angles[widest] + 1e-6) widest = i;
  }
  const double angle = (angles[widest] + angles[widest + 1]) / 2;
  return {at.x + distance * std::cos(angle), at.y + distance * std::sin(angle)};
}

}  // namespace cycles::detail
