// A position in another format.
#pragma once

#include <string>
#include <vector>

#include "cycles/options.hpp"
#include "cycles/position.hpp"

namespace cycles {

/// `incidence` and `adjacency` are the oriented incidence and directed adjacency matrices of the
/// arrows.
enum class Target : std::uint8_t {
  board,
  json,
  graph6,
  planar_code,
  dot,
  graphml,
  edge_list,
  incidence,
  adjacency,
  link
};

template <>
inline constexpr std::array<std::string_view, 10> kNames<Target>{
    "board",   "json",      "graph6",    "planar_code", "dot",
    "graphml", "edge-list", "incidence", "adjacency",   "link"};

struct Converted {
  std::string bytes;
  std::vector<std::string> notes;  ///< What the format loses.
};

/// Whether one file of the format can hold several boards.
constexpr bool holds_several(Target target) {
  return target == Target::json || target == Target::graph6 || target == Target::planar_code ||
         target == Target::link;
}

/// With `first` unset, leaves out what only the start of a file has. Throws InputError if the
/// format cannot hold the graph.
Converted convert(const Position& position, Target target, bool first = true);

/// The fragment of a web address, from its `#` on, that holds the position. The page opens it.
std::string link_to(const Position& position);

}  // namespace cycles
