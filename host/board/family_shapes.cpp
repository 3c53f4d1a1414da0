#include "board/family_shapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "cycles/errors.hpp"

namespace cycles::detail::shapes {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

void at_least(int value, int least, std::string_view what) {
  if (value < least) throw InputError(fmt::format("{} must be at least {}", what, least));
}

/// a, b, ..., z, aa, ab, ...
std::string letters(int index) {
  std::string name;
  for (int rest = index + 1; rest > 0; rest = (rest - 1) / 26) {
    name.insert(name.begin(), static_cast<char>('a' + (rest - 1) % 26));
  }
  return name;
}

VertexId place(Board& board, std::string_view name, Point point) {
  const VertexId vertex = board.add_vertex(name);
  board.set_point(vertex, point);
  return vertex;
}

Point polar(double radius, double angle) {
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

/// The radius of a regular polygon whose sides have length 1.
double unit_radius(int sides) { return 0.5 / std::sin(kTurn / 2 / sides); }

/// Vertices prefix1 to prefixN, clockwise from `start`.
Cell ring(Board& board, std::string_view prefix, int sides, double radius,
          double start = kTurn / 4) {
  Cell vertices;
  for (int i = 0; i < sides; ++i) {
    vertices.push_back(
        place(board, fmt::format("{}{}", prefix, i + 1), polar(radius, start - kTurn * i / sides)));
  }
  return vertices;
}

/// A straight leg of `markable` edges and then a rogue edge, from a root at polar(radius, angle).
void leg(Board& board, VertexId root, std::string_view prefix, int markable, double radius,
         double angle) {
  VertexId previous = root;
  for (int i = 1; i <= markable + 1; ++i) {
    const VertexId next = place(board, fmt::format("{}{}", prefix, i), polar(radius + i, angle));
    board.add_edge(previous, next);
    previous = next;
  }
}

/// How far from the axis each path of a theta board runs. Going outward, each is wider than the
/// last and leaves its ends at a flatter angle, so none cross.
std::vector<double> theta_offsets(const Sizes& lengths) {
  const auto count = static_cast<int>(lengths.size());
  const auto direct = static_cast<int>(std::ranges::find(lengths, 1) - lengths.begin());
  const bool has_middle = direct < count || count % 2 == 1;
  const int middle = direct < count ? direct : count / 2;
  std::vector<double> offsets(lengths.size());
  for (const int side : {-1, 1}) {
    double offset = has_middle ? 0 : -0.5;
    double spread = 0;
    for (int i = has_middle || side < 0 ? middle + side : middle; i >= 0 && i < count; i += side) {
      const int length = lengths[static_cast<std::size_t>(i)];
      offset = std::max(offset + 1, (spread + 1) / length);
      spread = offset * length;
      offsets[static_cast<std::size_t>(i)] = side * offset;
    }
  }
  return offsets;
}

}  // namespace

void cycle(Board& board, const Sizes& sizes) {
  at_least(sizes[0], 3, "N");
  board.add_cell(ring(board, "c", sizes[0], unit_radius(sizes[0])));
}

void line(Board& board, const Sizes& sizes) {
  leg(board, place(board, "v0", {0, 0}), "v", sizes[0] + 1, 0, 0);
}

void spokes(Board& board, const Sizes& sizes) {
  // With one leg the centre would be a leaf, and the leg would lose a markable edge.
  if (sizes.size() < 2) throw InputError("there must be at least 2 legs; for a path, use line:N");
  const VertexId centre = place(board, "o", {0, 0});
  const auto legs = static_cast<int>(sizes.size());
  for (int i = 0; i < legs; ++i) {
    leg(board, centre, letters(i), sizes[static_cast<std::size_t>(i)], 0,
        kTurn / 4 - kTurn * i / legs);
  }
}

void lollipop(Board& board, const Sizes& sizes) {
  at_least(sizes[0], 3, "M");
  const double radius = unit_radius(sizes[0]);
  const Cell candy = ring(board, "c", sizes[0], radius, 0);
  board.add_cell(candy);
  leg(board, candy[0], "s", sizes[1], radius, 0);
}

void lock(Board& board, const Sizes& sizes) {
  at_least(sizes[0], 3, "N");
  const double radius = unit_radius(sizes[0]);
  const Cell rim = ring(board, "c", sizes[0], radius, kTurn / 2);
  board.add_cell(rim);
  leg(board, rim[0], "a", sizes[1], radius, kTurn / 2);
  leg(board, rim[rim.size() / 2], "b", sizes[2], radius, kTurn / 2 * (sizes[0] % 2) / sizes[0]);
}

void theta(Board& board, const Sizes& sizes) {
  if (sizes.size() < 2) throw InputError("there must be at least 2 paths");
  at_least(std::ranges::min(sizes), 1, "each length");
  if (std::ranges::count(sizes, 1) > 1) {
    throw InputError("only one path can have length 1; a board is a simple graph");
  }
  const double height = std::ranges::max(sizes);
  const VertexId top = place(board, "u", {0, height});
  const VertexId bottom = place(board, "v", {0, 0});
  const std::vector<double> offsets = theta_offsets(sizes);
  Cell left;
  for (std::size_t path = 0; path < sizes.size(); ++path) {
    Cell inside;
    for (int i = 1; i < sizes[path]; ++i) {
      inside.push_back(place(board, fmt::format("{}{}", letters(static_cast<int>(path)), i),
                             {offsets[path], height - height * i / sizes[path]}));
    }
    if (path > 0) {
      Cell cell{top};
      cell.insert(cell.end(), left.begin(), left.end());
      cell.push_back(bottom);
      cell.insert(cell.end(), inside.rbegin(), inside.rend());
      board.add_cell(cell);
    }
    left = inside;
  }
}

void house(Board& board, const Sizes& sizes) {
  const int stories = sizes[0];
  at_least(stories, 1, "N");
  // Letters run from the roof down the left wall and up the right, as in Lin's Figure 2.4.
  const VertexId roof = place(board, "a", {0.5, stories + 0.8});
  Cell left;
  Cell right;
  for (int i = 0; i <= stories; ++i) {
    left.push_back(place(board, letters(1 + i), {0, 1.0 * (stories - i)}));
  }
  for (int i = 0; i <= stories; ++i) {
    right.push_back(place(board, letters(2 + stories + i), {1, 1.0 * i}));
  }
  std::ranges::reverse(right);
  board.add_cell({roof, left[0], right[0]});
  for (std::size_t i = 1; i < left.size(); ++i) {
    board.add_cell({left[i - 1], left[i], right[i], right[i - 1]});
  }
}

void grid(Board& board, const Sizes& sizes) {
  at_least(sizes[0], 1, "R");
  at_least(sizes[1], 1, "C");
  const auto at = [&](int row, int column) {
    return place(board, fmt::format("{}{}", letters(column), row + 1),
                 {1.0 * column, 1.0 * (sizes[0] - row)});
  };
  for (int row = 0; row < sizes[0]; ++row) {
    for (int column = 0; column < sizes[1]; ++column) {
      board.add_cell(
          {at(row, column), at(row, column + 1), at(row + 1, column + 1), at(row + 1, column)});
    }
  }
}

void wheel(Board& board, const Sizes& sizes) {
  at_least(sizes[0], 3, "N");
  const VertexId hub = place(board, "h", {0, 0});
  const Cell rim = ring(board, "r", sizes[0], std::max(1.0, unit_radius(sizes[0])));
  for (std::size_t i = 0; i < rim.size(); ++i) {
    board.add_cell({hub, rim[i], rim[(i + 1) % rim.size()]});
  }
}

void fan(Board& board, const Sizes& sizes) {
  const int triangles = sizes[0];
  at_least(triangles, 1, "N");
  const VertexId hub = place(board, "h", {0, 0});
  const double step = kTurn / 2 / (triangles + 2);
  const auto rim = [&](int i) {
    return place(board, fmt::format("r{}", i), polar(1 / step, kTurn / 2 - step * i));
  };
  for (int i = 1; i <= triangles; ++i) board.add_cell({hub, rim(i), rim(i + 1)});
}

void strip(Board& board, const Sizes& sizes) {
  at_least(sizes[0], 1, "N");
  const auto at = [&](int i) {
    return place(board, fmt::format("v{}", i + 1), {i / 2.0, (i % 2) * std::numbers::sqrt3 / 2});
  };
  for (int i = 0; i < sizes[0]; ++i) board.add_cell({at(i), at(i + 1), at(i + 2)});
}

void prism(Board& board, const Sizes& sizes) {
  at_least(sizes[0], 3, "N");
  const double radius = unit_radius(sizes[0]);
  const Cell inner = ring(board, "i", sizes[0], radius);
  const Cell outer = ring(board, "o", sizes[0], radius + 1);
  board.add_cell(inner);
  for (std::size_t i = 0; i < inner.size(); ++i) {
    const std::size_t next = (i + 1) % inner.size();
    board.add_cell({inner[i], inner[next], outer[next], outer[i]});
  }
}

void friendship(Board& board, const Sizes& sizes) {
  const int triangles = sizes[0];
  at_least(triangles, 1, "N");
  const VertexId hub = place(board, "h", {0, 0});
  const double half_width = kTurn / 4 / std::max(triangles, 3);
  const double radius = 0.5 / std::sin(half_width);
  for (int i = 0; i < triangles; ++i) {
    const double middle = kTurn / 4 - kTurn * i / triangles;
    board.add_cell({hub, place(board, letters(i) + '1', polar(radius, middle + half_width)),
                    place(board, letters(i) + '2', polar(radius, middle - half_width))});
  }
}

}  // namespace cycles::detail::shapes
