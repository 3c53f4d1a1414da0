#include "io/draw/lattice.hpp"

#include <fmt/format.h>

namespace cycles::detail {
namespace {

/// Squares that touch, side by side. Lengths are in pitches.
struct LatticeBar {
  unsigned row;
  double start;
  double length;
};

std::vector<LatticeBar> bars_of(const Lattice& lattice) {
  std::vector<LatticeBar> bars;
  for (const auto [row, column] : lattice.squares) {
    if (!bars.empty() && bars.back().row == row &&
        bars.back().start + bars.back().length == column) {
      bars.back().length += lattice.share;
    } else {
      bars.push_back({row, 1.0 * column, lattice.share});
    }
  }
  return bars;
}

}  // namespace

std::string svg_lattice(const Lattice& lattice, Point corner, double pixels,
                        std::string_view colour) {
  // A bar is a thick line, and each starts from the end of the last.
  std::string path = "M0 0";
  LatticeBar last{0, 0, 0};
  for (const LatticeBar& bar : bars_of(lattice)) {
    path += fmt::format("m{:g} {}h{:g}", bar.start - last.start - last.length, bar.row - last.row,
                        bar.length);
    last = bar;
  }
  const double pitch = pixels * lattice.pitch;
  return fmt::format(
      R"svg(<path transform="translate({:.1f} {:.1f}) scale({:g})" fill="none" stroke="{}" stroke-width="{:g}" shape-rendering="crispEdges" d="{}"/>)svg",
      corner.x + pitch * (1 - lattice.share) / 2, corner.y + pitch / 2, pitch, colour,
      lattice.share, path);
}

std::string tikz_lattice(const Lattice& lattice, Point corner, double unit,
                         std::string_view colour) {
  // TeX runs out of memory on thousands of TikZ paths, but sets plain rules with ease.
  // \R is a row of bars, and \B a gap and then a bar.
  const double inset = lattice.pitch * (1 - lattice.share) / 2;
  std::string text = fmt::format(
      "\\node[{}, anchor=north west, inner sep=0, outer sep=0] at ({:.4f},{:.4f}) "
      "{{\\vbox{{\\offinterlineskip\\dimen0={:.4f}pt\n"
      "\\def\\R#1{{\\hbox{{\\vrule width0pt height\\dimen0 #1}}}}"
      "\\def\\B#1#2{{\\kern#1\\dimen0\\vrule width#2\\dimen0 height{:g}\\dimen0\\relax}}\n\\R{{",
      colour, corner.x + inset, corner.y + inset, unit * lattice.pitch, lattice.share);
  const auto argument = [](double number) {
    const std::string digits = fmt::format("{:g}", number);
    return digits.size() == 1 ? digits : '{' + digits + '}';
  };
  LatticeBar last{0, 0, 0};
  for (const LatticeBar& bar : bars_of(lattice)) {
    for (; last.row < bar.row; last = {last.row + 1, 0, 0}) text += "}\n\\R{";
    text += "\\B" + argument(bar.start - last.start - last.length) + argument(bar.length);
    last = bar;
  }
  return text + "}}};\n";
}

}  // namespace cycles::detail
