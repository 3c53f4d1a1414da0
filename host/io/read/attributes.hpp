// A game as a graph with attributes, which is how DOT, GraphML and most other formats carry it.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "io/read/raw_board.hpp"

namespace cycles::detail {

using Attributes = std::map<std::string, std::string>;

/// The attributes that mean something here. A reader need keep no others.
inline constexpr std::array<const char*, 3> kGraphAttributes{"title", "cells", "played"};
inline constexpr std::array<const char*, 5> kNodeAttributes{"x", "y", "pos", "free", "cycles_name"};

class AttributedGraph {
 public:
  /// These two throw LimitError once the graph is larger than a board can be.
  void add_node(std::string id, Attributes own = {});
  void add_edge(std::string from, std::string to, std::vector<Point> way = {});

  /// Names the vertices by this attribute in place of their ids, if each has one of its own.
  void name_nodes_by(const std::string& label);

  Attributes attributes;
  std::vector<std::pair<std::string, Attributes>> nodes;
  std::vector<std::pair<std::string, std::string>> edges;
  std::map<std::size_t, std::vector<Point>>
      ways;  ///< The points that an edge passes, by its index.
  bool directed = false;

 private:
  void count_bytes(std::size_t more);

  std::size_t bytes_ = 0;
};

/// Points along a Bezier curve, with both its ends.
std::vector<Point> along_curve(std::span<const Point> controls);

/// No id or value holds a backslash or a control character.
AttributedGraph attributed(const Position& position);

/// Throws InputError.
RawBoard raw_board_of(const AttributedGraph& graph);

}  // namespace cycles::detail
