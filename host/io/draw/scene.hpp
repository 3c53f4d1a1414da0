// A picture as a list of plain shapes, with y up, which SVG and TikZ each write in their own way.
#pragma once

#include <string>
#include <vector>

#include "cycles/draw.hpp"

namespace cycles::detail {

/// They stay apart in grey print and for the colour-blind.
enum class Ink : std::uint8_t { black, white, grey, cell, won_cell, first, second, good };

struct Figure {
  enum Kind : std::uint8_t { line, polygon, dot, text } kind;
  std::vector<Point> points;
  Ink ink;
  double size = 0;  ///< A line's width, a dot's radius, or the height of text.
  std::string words = {};
};

using Scene = std::vector<Figure>;

std::string svg_of(const Scene& scene, std::string_view title);
std::string tikz_of(const Scene& scene, bool standalone);

/// Without values. `scale` is the length of a usual edge.
void add_position(Scene& scene, const Position& position, const std::vector<Point>& points,
                  double scale, const DrawOptions& how);

}  // namespace cycles::detail
