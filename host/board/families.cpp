#include "cycles/families.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "board/cell_spec.hpp"
#include "board/chain.hpp"
#include "board/family_shapes.hpp"
#include "cycles/errors.hpp"

namespace cycles {
namespace {

namespace shapes = detail::shapes;

constexpr std::size_t kAnyCount = 0;

struct Recipe {
  Family family;
  std::size_t count;
  void (*build)(Board&, const shapes::Sizes&);
};

constexpr std::array<Recipe, 15> kRecipes{{
    {{"cycle", "N", "an N-gon"}, 1, shapes::cycle},
    {{"line", "N", "a path with N markable edges"}, 1, shapes::line},
    {{"spokes", "A,B,C,...", "legs with that many markable edges"}, kAnyCount, shapes::spokes},
    {{"lollipop", "M,N", "an M-gon with a stick of N markable edges"}, 2, shapes::lollipop},
    {{"lock", "N,A,B", "an N-gon with two sticks, as far apart as can be"}, 3, shapes::lock},
    {{"theta", "A,B,C,...", "paths of these lengths between two vertices"},
     kAnyCount,
     shapes::theta},
    {{"house", "N", "a roof on N stacked squares"}, 1, shapes::house},
    {{"grid", "RxC", "R by C square cells"}, 2, shapes::grid},
    {{"wheel", "N", "a hub with N spokes inside an N-gon"}, 1, shapes::wheel},
    {{"fan", "N", "N triangles around one vertex"}, 1, shapes::fan},
    {{"strip", "N", "N triangles in a zig-zag"}, 1, shapes::strip},
    {{"prism", "N", "an N-gon joined to an N-gon inside it"}, 1, shapes::prism},
    {{"friendship", "N", "N triangles that share one vertex and no edge"}, 1, shapes::friendship},
    {{"chain", "c3,l2,c4,s1", "a row of cycles, lines and pairs of spokes; loopN last"},
     kAnyCount,
     nullptr},
    {{"cells", "abc,acd+ae", "any board: its cells, and after + its further paths"},
     kAnyCount,
     nullptr},
}};

int parse_size(std::string_view text) {
  if (text.empty()) throw InputError("a number is missing");
  if (text.find_first_not_of("0123456789") != std::string_view::npos)
    throw InputError(fmt::format("{} is not a whole number from 0 up", detail::quoted(text)));
  const std::size_t size = detail::parse_count(text).value_or(SIZE_MAX);
  if (size > Board::kMaxSize) {
    throw LimitError(fmt::format("a board holds at most {} edges", Board::kMaxSize));
  }
  return static_cast<int>(size);
}

shapes::Sizes parse_sizes(std::string_view text, const Recipe& recipe) {
  const std::string_view separators = recipe.family.name == "grid" ? "xX," : ",";
  shapes::Sizes sizes;
  for (const std::string_view size : detail::split_at(text, separators))
    sizes.push_back(parse_size(size));
  if (recipe.count != kAnyCount && sizes.size() != recipe.count) {
    throw InputError(
        fmt::format("it takes {}, not {}", detail::counted(recipe.count, "number"), sizes.size()));
  }
  return sizes;
}

std::vector<detail::ChainBlock> parse_blocks(std::string_view text) {
  static constexpr std::array<std::string_view, 4> kKinds{"c", "l", "s", "loop"};
  std::vector<detail::ChainBlock> blocks;
  for (const std::string_view block : detail::split_at(text, ",")) {
    const std::size_t digits = std::min(block.find_first_of("0123456789"), block.size());
    const auto* const kind = std::ranges::find(kKinds, detail::lower_case(block.substr(0, digits)));
    if (kind == kKinds.end())
      throw InputError(detail::quoted(block) + " is no block; they are cN, lN, sN and loopN");
    blocks.push_back({static_cast<detail::ChainBlock::Kind>(kind - kKinds.begin()),
                      parse_size(block.substr(digits))});
  }
  return blocks;
}

}  // namespace

std::span<const Family> families() {
  static constexpr auto kFamilies = [] {
    std::array<Family, kRecipes.size()> all{};
    std::ranges::transform(kRecipes, all.begin(), &Recipe::family);
    return all;
  }();
  return kFamilies;
}

Board make_family(std::string_view spec) {
  const std::size_t colon = spec.find(':');
  const std::string name = detail::lower_case(spec.substr(0, colon));
  const auto* const recipe =
      std::ranges::find(kRecipes, name, [](const Recipe& each) { return each.family.name; });
  if (recipe == kRecipes.end()) {
    std::vector<std::string_view> names;
    for (const Family& family : families()) names.push_back(family.name);
    throw InputError(fmt::format("{}: there is no family {}; {}", detail::printable(spec),
                                 detail::quoted(name), detail::suggest(name, names)));
  }
  Board board{std::string(spec)};
  try {
    const std::string_view sizes = colon == std::string_view::npos ? "" : spec.substr(colon + 1);
    if (name == "cells") {
      detail::build_from_cell_spec(board, sizes);
    } else if (name == "chain") {
      detail::build_chain(board, parse_blocks(sizes));
    } else {
      recipe->build(board, parse_sizes(sizes, *recipe));
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {} (the form is {}:{})", detail::printable(spec),
                                 error.what(), name, recipe->family.parameters));
  }
  return board;
}

}  // namespace cycles
