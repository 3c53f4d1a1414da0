// Many squares of one colour on a lattice, written in a few bytes each.
#pragma once

#include <string>
#include <vector>

#include "cycles/board.hpp"

namespace cycles::detail {

struct Square {
  unsigned row = 0;  ///< Counted downward.
  unsigned column = 0;
};

struct Lattice {
  double pitch = 0;
  double share = 1;             ///< The side of a square, as a share of the pitch.
  std::vector<Square> squares;  ///< In reading order.
};

/// `corner` is the lattice's top left, in pixels with y down, of which a unit has `pixels`.
std::string svg_lattice(const Lattice& lattice, Point corner, double pixels,
                        std::string_view colour);
/// `corner` is in the picture's units, of `unit` points each.
std::string tikz_lattice(const Lattice& lattice, Point corner, double unit,
                         std::string_view colour);

}  // namespace cycles::detail
