#include "board/plane/drawing.hpp"

#include <algorithm>
#include <cmath>

namespace cycles::detail {
namespace {

double way_length(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

}  // namespace

std::vector<Point> along_curve(std::span<const Point> controls) {
  constexpr int kSteps = 8;
  std::vector<Point> points;
  for (int step = 0; step <= kSteps; ++step) {
    const double t = double{1} * step / kSteps;
    std::vector<Point> left(controls.begin(), controls.end());
    for (; left.size() > 1; left.pop_back()) {
      for (std::size_t i = 0; i + 1 < left.size(); ++i)
        left[i] = {std::lerp(left[i].x, left[i + 1].x, t), std::lerp(left[i].y, left[i + 1].y, t)};
    }
    points.push_back(left.at(0));
  }
  return points;
}

std::vector<Point> bends_on(const std::vector<Point>& way, Point u, Point v) {
  const double slack = way_length(u, v) / 1000;
  std::vector<Point> bends;
  bool strays = false;
  for (const Point point : way) {
    if (std::min(way_length(point, bends.empty() ? u : bends.back()), way_length(point, v)) <=
        slack)
      continue;
    bends.push_back(point);
    const double area = (v.x - u.x) * (point.y - u.y) - (v.y - u.y) * (point.x - u.x);
    strays = strays || std::abs(area) > slack * way_length(u, v);
  }
  return strays ? bends : std::vector<Point>();
}

}  // namespace cycles::detail
