// Edges that a drawing program has curved or bent.
#pragma once

#include <span>
#include <vector>

#include "cycles/board.hpp"

namespace cycles::detail {

/// Points along a Bezier curve, with both its ends.
std::vector<Point> along_curve(std::span<const Point> controls);

/// The points of a way from u to v that add something. Drawing programs round their numbers, so
/// there are none if it strays from a straight line by less than a thousandth.
std::vector<Point> bends_on(const std::vector<Point>& way, Point u, Point v);

}  // namespace cycles::detail
