// Reads a map for Roads: polylines, zig-zags, and sums of both.
#include "games/roads.hpp"

#include <fmt/format.h>

#include "cycles/errors.hpp"
#include "games/reading.hpp"
#include "games/simplex.hpp"
#include "games/solve_match.hpp"

namespace cycles::detail::games {
namespace {

struct Place {
  std::size_t summand;  ///< Each summand lies in a plane of its own.
  Fraction x;
  Fraction y;
  friend bool operator==(const Place&, const Place&) = default;
};

using Road = std::array<Place, 2>;

/// Positive if the way from a over b to c turns left.
int turn(const Place& a, const Place& b, const Place& c) {
  return Fraction((b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x)).sign();
}

bool lies_inside(const Place& point, const Road& road) {
  const auto& [a, b] = road;
  return turn(a, b, point) == 0 &&
         (a.x - point.x) * (b.x - point.x) + (a.y - point.y) * (b.y - point.y) < 0;
}

bool straddles(const Road& road, const Road& line) {
  return turn(line[0], line[1], road[0]) * turn(line[0], line[1], road[1]) < 0;
}

void add_road(Road road, std::vector<Road>& roads) {
  if (roads.size() == Roads::kMostRoads)
    throw LimitError(fmt::format("a map has at most {} roads", Roads::kMostRoads));
  if (road[0] == road[1])
    throw InputError(fmt::format("road {} ends where it starts", roads.size() + 1));
  roads.push_back(std::move(road));
}

struct Zigzag {
  bool up;
  u32 length;
};

std::optional<Zigzag> read_zigzag(std::string_view text) {
  if (text.find_first_of("DUdu") != 0) return std::nullopt;
  return Zigzag{
      text[0] == 'U' || text[0] == 'u',
      read_count(text.substr(1), "the length of " + detail::quoted(text), Roads::kMostRoads)};
}

void add_zigzag(Zigzag zigzag, std::size_t summand, std::vector<Road>& roads) {
  const auto corner = [&](u32 i) { return Place{summand, i, (i % 2 == 1) == zigzag.up ? 1 : 0}; };
  for (u32 i = 0; i < zigzag.length; ++i) add_road({corner(i), corner(i + 1)}, roads);
}

void add_polyline(std::string_view text, std::size_t summand, std::vector<Road>& roads) {
  std::vector<Place> points;
  for (const std::string_view word : words_of(text, "")) {
    const std::vector<std::string_view> both = split_at(word, ",");
    const std::string place = "the point " + detail::quoted(word);
    if (both.size() != 2)
      throw InputError(detail::quoted(word) + " is no point such as 1,2, nor a zig-zag such as D7");
    points.push_back({summand, read_fraction(both[0], place), read_fraction(both[1], place)});
  }
  if (points.size() < 2)
    throw InputError("the line " + detail::quoted(text) + " needs two points or more");
  for (std::size_t i = 1; i < points.size(); ++i) add_road({points[i - 1], points[i]}, roads);
}

/// Roads meet only at their ends, so a picture that suggests more would be another game.
void check_meetings(const std::vector<Road>& roads, std::vector<std::string>& notes) {
  for (std::size_t i = 0; i < roads.size(); ++i) {
    for (std::size_t j = 0; j < roads.size(); ++j) {
      const Road& road = roads[i];
      const Road& other = roads[j];
      if (i == j || road[0].summand != other[0].summand) continue;
      if (road == other || road == Road{other[1], other[0]})
        throw InputError(fmt::format("roads {} and {} are the same", i + 1, j + 1));
      for (const Place& end : other) {
        if (!lies_inside(end, road)) continue;
        throw InputError(fmt::format(
            "road {} ends at {},{} in the middle of road {}; add that point to its line", j + 1,
            end.x.str(), end.y.str(), i + 1));
      }
      if (notes.empty() && straddles(road, other) && straddles(other, road))
        notes.push_back(
            fmt::format("roads {} and {} cross with no junction; a point on both lines makes one",
                        i + 1, j + 1));
    }
  }
}

void fill_turns(const std::vector<Road>& roads, bool partizan, Match<Roads>& match) {
  const u32 darts = 2 * static_cast<u32>(roads.size());
  match.rules.roads = darts / 2;
  match.table.resize(match.rules.turns_at(0, darts));
  const auto tail = [&](u32 dart) -> const Place& { return roads[dart / 2][dart % 2]; };
  for (u32 dart = 0; dart < darts; ++dart) {
    for (u32 next = 0; next < darts; ++next) {
      if (tail(next) != tail(dart ^ 1)) continue;
      const int way = turn(tail(dart), tail(next), tail(next ^ 1));
      const u128 road = u128{1} << (next / 2);
      if (way != 0) match.table[dart / 2] |= road;
      for (const u32 side : {kLeft, kRight}) {
        if (way != (partizan && side == kLeft ? 1 : -1)) continue;
        match.table[match.rules.turns_at(side, dart)] |= road;
        if (next % 2 == 1) match.table[match.rules.turns_at(side, dart) + 1] |= road;
      }
    }
  }
}

/// Every move of every position is a trail on the whole map, and has a mirror for the other side.
u64 count_trails(const Match<Roads>& match) {
  constexpr u64 kMostTrails = 1'000'000;
  const Roads rules = match.view(OnHost{}).rules;
  u64 trails = 0;
  for (u32 dart = 0; dart < 2 * rules.roads; ++dart) {
    rules.for_each_trail((u128{1} << rules.roads) - 1, kRight, dart,
                         [&](u128, bool) { return ++trails <= kMostTrails; });
  }
  if (trails > kMostTrails)
    throw LimitError(fmt::format("the map has more than {} ways to drive", kMostTrails));
  return trails;
}

/// The zig-zags as stretches of one long one, or nothing if they do not fit on it.
std::optional<u128> along_one_zigzag(const std::vector<Zigzag>& zigzags) {
  u128 open = 0;
  u32 place = 0;
  for (const auto& [up, length] : zigzags) {
    if (place % 2 != (up ? 1 : 0)) ++place;
    // Roads::canonical may need one place more.
    if (place + length >= Roads::kMostRoads) return std::nullopt;
    open |= ((u128{1} << length) - 1) << place;
    place += length + 1;
  }
  return open;
}

/// The roads of the start are in the order of the input.
Match<Roads> read_roads(std::string_view input, bool partizan, std::vector<std::string>& notes) {
  const std::vector<std::string_view> summands = split_at(input, "+");
  std::vector<Road> roads;
  std::vector<Zigzag> zigzags;
  for (std::size_t i = 0; i < summands.size(); ++i) {
    if (lines_of(summands[i]).empty())
      throw InputError(summands.size() > 1 ? "a + needs a map on each side" : "there is no road");
    if (const std::optional<Zigzag> zigzag = read_zigzag(summands[i])) {
      add_zigzag(zigzags.emplace_back(*zigzag), i, roads);
    } else {
      for (const std::string_view line : lines_of(summands[i])) add_polyline(line, i, roads);
    }
  }
  Match<Roads> match;
  match.how.two_sided = partizan;
  match.start = (u128{1} << roads.size()) - 1;
  const std::optional<u128> stretches =
      zigzags.size() == summands.size() ? along_one_zigzag(zigzags) : std::nullopt;
  if (stretches.value_or(0) != 0) {
    match.start = *stretches;
    match.rules.zigzag = true;
    roads.clear();
    add_zigzag({false, highest_index(match.start) + 2}, 0, roads);
  } else {
    check_meetings(roads, notes);
  }
  fill_turns(roads, partizan, match);
  match.rules.trails = count_trails(match);
  return match;
}

}  // namespace

GameResult solve_roads(const GameRequest& request, Context& context) {
  std::vector<std::string> notes;
  const Match<Roads> match = read_roads(request.input, request.partizan, notes);
  GameResult result = solve_match(match, request, context,
                                  [&](u128 removed) { return numbered(removed, match.start); });
  result.notes.insert(result.notes.end(), notes.begin(), notes.end());
  return result;
}

}  // namespace cycles::detail::games
