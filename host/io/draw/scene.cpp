#include "io/draw/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "base/text.hpp"

namespace cycles::detail {
namespace {

constexpr std::array<unsigned, 8> kColours{0x000000, 0xffffff, 0x777777, 0xe8edf2,
                                           0xf7dc8f, 0x0062a3, 0xc44e00, 0x007a55};

unsigned colour(Ink ink) { return kColours.at(static_cast<std::size_t>(ink)); }

}  // namespace

std::string svg_of(const Scene& scene, std::string_view title) {
  constexpr double kPixels = 80;
  Point low{HUGE_VAL, HUGE_VAL};
  Point high{-HUGE_VAL, -HUGE_VAL};
  std::string body;
  for (const Figure& shape : scene) {
    const double reach = 0.12 + shape.size * (0.5 + 0.3 * static_cast<double>(shape.words.size()));
    std::string points;
    for (const auto [x, y] : shape.points) {
      low = {std::min(low.x, x - reach), std::min(low.y, y - 0.12 - shape.size)};
      high = {std::max(high.x, x + reach), std::max(high.y, y + 0.12 + shape.size)};
      points +=
          fmt::format("{}{:.1f},{:.1f}", points.empty() ? "" : " ", kPixels * x, -kPixels * y);
    }
    const std::string ink = fmt::format("#{:06x}", colour(shape.ink));
    const double x = kPixels * shape.points[0].x;
    const double y = -kPixels * shape.points[0].y;
    const double size = kPixels * shape.size;
    switch (shape.kind) {
      case Figure::line:
        body +=
            fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{:.1f}"/>)",
                        points, ink, size);
        break;
      case Figure::polygon:
        body += fmt::format(R"(<polygon points="{}" fill="{}"/>)", points, ink);
        break;
      case Figure::dot:
        body += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}"/>)", x, y, size,
                            ink);
        break;
      case Figure::text:
        body += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}" fill="{}">{}</text>)",
                            x, y + 0.33 * size, size, ink, xml_escaped(shape.words));
    }
    body += '\n';
  }
  if (scene.empty()) std::tie(low, high) = std::pair(Point{-1, -1}, Point{1, 1});
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{2:.0f}" height="{3:.0f}" viewBox="{0:.0f} {1:.0f} {2:.0f} {3:.0f}" font-family="serif" text-anchor="middle">)"
      "\n<title>{4}</title>\n"
      R"(<rect x="{0:.0f}" y="{1:.0f}" width="{2:.0f}" height="{3:.0f}" fill="white"/>)"
      "\n{5}</svg>\n",
      kPixels * low.x, -kPixels * high.y, kPixels * (high.x - low.x), kPixels * (high.y - low.y),
      xml_escaped(title), body);
}

std::string tikz_of(const Scene& scene, bool standalone) {
  // TeX holds no length past 5 metres, so a wide picture is made smaller.
  double widest = 1;
  for (const Figure& shape : scene)
    widest = std::max({widest, std::abs(shape.points[0].x), std::abs(shape.points[0].y)});
  const double unit = std::min(48.0, 4000 / widest);
  std::string text =
      standalone
          ? "\\documentclass{article}\n\\usepackage{tikz}\n\\pagestyle{empty}\n\\begin{document}\n"
          : "";
  text += fmt::format("\\begin{{tikzpicture}}[x={0:.2f}pt, y={0:.2f}pt]\n", unit);
  for (std::size_t ink = 0; ink < kColours.size(); ++ink)
    text += fmt::format("\\definecolor{{cycles{}}}{{HTML}}{{{:06X}}}\n", ink, kColours.at(ink));
  for (const Figure& shape : scene) {
    std::string path;
    for (const auto [x, y] : shape.points)
      path += fmt::format("{}({:.3f},{:.3f})", path.empty() ? "" : " -- ", x, y);
    const auto ink = static_cast<int>(shape.ink);
    switch (shape.kind) {
      case Figure::line:
        text += fmt::format("\\draw[cycles{}, line width={:.2f}pt] {};\n", ink, unit * shape.size,
                            path);
        break;
      case Figure::polygon: text += fmt::format("\\fill[cycles{}] {} -- cycle;\n", ink, path); break;
      case Figure::dot:
        text += fmt::format("\\fill[cycles{}] {} circle[radius={:.3f}];\n", ink, path, shape.size);
        break;
      case Figure::text:
        text += fmt::format("\\node[cycles{}, scale={:.2f}] at {} {{{}}};\n", ink,
                            unit * shape.size / 10, path, tex_escaped(shape.words));
    }
  }
  return text + "\\end{tikzpicture}\n" + (standalone ? "\\end{document}\n" : "");
}

}  // namespace cycles::detail
