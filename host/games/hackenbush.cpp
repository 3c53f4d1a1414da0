#include "games/hackenbush.hpp"

#include "games/reading.hpp"
#include "games/solve_match.hpp"

namespace cycles::detail::games {
namespace {

struct Branch {
  u32 from;
  u32 to;
  char colour;  ///< B, R or G.

  [[nodiscard]] std::string name() const { return fmt::format("{}-{}:{}", from, to, colour); }
  [[nodiscard]] bool ends_at(u32 vertex) const { return from == vertex || to == vertex; }
};

char read_colour(std::string_view word, const std::string& place) {
  const std::string name = lower_case(word);
  if (name == "b" || name == "blue") return 'B';
  if (name == "r" || name == "red") return 'R';
  if (name == "g" || name == "green") return 'G';
  throw InputError(fmt::format("{}: {} is no colour; use B, R or G", place, detail::quoted(word)));
}

Branch read_branch(std::string_view word, bool coloured, const std::string& place) {
  const std::vector<std::string_view> halves = split_at(word, ":");
  const std::vector<std::string_view> ends = split_at(halves[0], "-");
  if (halves.size() != (coloured ? 2 : 1) || ends.size() != 2)
    throw InputError(fmt::format("{}: {} is no edge such as 0-1:B", place, detail::quoted(word)));
  constexpr u32 kMostVertex = 1'000'000'000;
  return {read_count(ends[0], place, kMostVertex), read_count(ends[1], place, kMostVertex),
          coloured ? read_colour(halves[1], place) : 'G'};
}

/// Colours from the ground up, each with an optional count: `BR3G`. Its vertices take new numbers.
void add_stalk(std::string_view word, const std::string& place, std::vector<Branch>& edges) {
  u32 top = 0;
  for (const Branch& edge : edges) top = std::max({top, edge.from, edge.to});
  for (u32 below = 0; !word.empty() && edges.size() <= Hackenbush::kMostEdges;) {
    const std::size_t end = std::min(word.find_first_not_of("0123456789", 1), word.size());
    const char colour = read_colour(word.substr(0, 1), place);
    const u32 count =
        end == 1 ? 1 : read_count(word.substr(1, end - 1), place, Hackenbush::kMostEdges);
    for (u32 i = 0; i < count; ++i) {
      edges.push_back({below, ++top, colour});
      below = top;
    }
    word.remove_prefix(end);
  }
}

std::vector<Branch> read_branches(std::string_view input) {
  const std::vector<std::string_view> words = words_of(input, ",+");
  if (words.empty()) throw InputError("there is no edge");
  const bool coloured = input.find(':') != std::string_view::npos;
  std::vector<Branch> edges;
  // Stalks come last, so that no vertex of theirs is also one that the input names.
  for (const bool stalks : {false, true}) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      const bool stalk = words[i].find_first_of("-:") == std::string_view::npos;
      if (stalk && stalks)
        add_stalk(words[i], fmt::format("stalk {}", detail::quoted(words[i])), edges);
      if (!stalk && !stalks)
        edges.push_back(read_branch(words[i], coloured, fmt::format("edge {}", i + 1)));
    }
  }
  if (edges.size() > Hackenbush::kMostEdges)
    throw LimitError(fmt::format("a position has at most {} edges", Hackenbush::kMostEdges));
  return edges;
}

Match<Hackenbush> make_bush(const std::vector<Branch>& edges) {
  Match<Hackenbush> match;
  match.table.resize(edges.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Branch& edge = edges[i];
    const u64 bit = u64{1} << i;
    match.start |= bit;
    if (edge.ends_at(0)) match.rules.grounded |= bit;
    if (edge.colour != 'R') match.rules.cuts[kLeft] |= bit;
    if (edge.colour != 'B') match.rules.cuts[kRight] |= bit;
    for (std::size_t other = 0; other < edges.size(); ++other) {
      for (const u32 vertex : {edge.from, edge.to}) {
        if (vertex != 0 && edges[other].ends_at(vertex)) match.table[other] |= bit;
      }
    }
  }
  const u64 floating = match.start ^ match.view(OnHost{}).rules.standing(match.start);
  if (floating != 0)
    throw InputError(edges[lowest_index(floating)].name() +
                     " has no way to the ground, which is vertex 0");
  return match;
}

}  // namespace

GameResult solve_hackenbush(const GameRequest& request, Context& context) {
  const std::vector<Branch> edges = read_branches(request.input);
  Match<Hackenbush> match = make_bush(edges);
  const auto name = [&](u64 edge) { return edges[lowest_index(edge)].name(); };
  const u64 green = match.rules.cuts[kLeft] & match.rules.cuts[kRight];
  match.how.two_sided = green != match.start;
  if (match.how.two_sided && green == 0 && request.play != Play::misere &&
      context.options.reductions.split)
    return solve_red_blue(match, context, name);
  return solve_match(match, request, context, name);
}

}  // namespace cycles::detail::games
