// A game as a graph with attributes, which is how DOT and GraphML carry it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "io/read/raw_board.hpp"

namespace cycles::detail {

using Attributes = std::map<std::string, std::string>;

struct AttributedGraph {
  Attributes attributes;  ///< `title`, `cells` and `played`.
  std::vector<std::pair<std::string, Attributes>>
      nodes;  ///< `x` and `y` or `pos`, `free`, `cycles_name`.
  std::vector<std::pair<std::string, std::string>> edges;
  bool directed = false;
};

/// No id or value holds a backslash or a control character.
AttributedGraph attributed(const Position& position);

/// Throws InputError.
RawBoard raw_board_of(const AttributedGraph& graph);

}  // namespace cycles::detail
