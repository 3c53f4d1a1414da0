// A position in another format.
#pragma once

#include <string>
#include <vector>

#include "cycles/options.hpp"
#include "cycles/position.hpp"

namespace cycles {

/// The last two are the oriented incidence and directed adjacency matrices of the arrows.
enum class Target : std::uint8_t {
  board,
  json,
  graph6,
  planar_code,
  dot,
  graphml,
  edge_list,
  incidence,
  adjacency
};

template <>
inline constexpr std::array<std::string_view, 9> kNames<Target>{
    "board",   "json",      "graph6",    "planar_code", "dot",
    "graphml", "edge-list", "incidence", "adjacency"};

struct Converted {
  std::string bytes;
  std::vector<std::string> notes;  ///< What the format loses.
};

/// Whether one file of the format can hold several boards.
constexpr bool holds_several(Target target) {
  return target == Target::json || target == Target::graph6 || target == Target::planar_code;
}

/// With `first` unset, leaves out what only the start of a file has. Throws InputError if the
/// format cannot hold the graph.
Converted convert(const Position& position, Target target, bool first = true);

}  // namespace cycles
