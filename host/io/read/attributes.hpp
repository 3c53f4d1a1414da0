// A game as a graph with attributes, which is how DOT, GraphML and most other formats carry it.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "cycles/graph.hpp"
#include "io/read/raw_board.hpp"

namespace cycles::detail {

inline constexpr std::string_view kSomeArrows =
    "only some edges are directed, and they could be moves; make all undirected, and give any "
    "moves with `moves`";

class AttributedGraph {
 public:
  /// add_node() and add_edge() throw LimitError once the graph is larger than a board can be.
  void add_node(std::string id, Attributes own = {});
  void add_edge(std::string from, std::string to, std::vector<Point> way = {});
  /// mention() and join() add a node when it is first named, for formats that declare no nodes.
  void mention(const std::string& id);
  void join(const std::string& from, const std::string& to);

  /// Names the vertices by this attribute in place of their ids, if each has one of its own.
  void name_nodes_by(const std::string& label);

  Attributes attributes;
  std::vector<std::pair<std::string, Attributes>> nodes;
  std::vector<std::pair<std::string, std::string>> edges;
  std::map<std::size_t, std::vector<Point>> ways;  ///< The points that each edge passes.
  std::size_t arrows = 0;                          ///< How many of the edges are directed.
  bool repeats_count_once = false;  ///< Otherwise they are parallel edges, which no board has.

 private:
  void count_bytes(std::size_t more);

  std::set<std::string> mentioned_;
  std::size_t bytes_ = 0;
};

/// The words of a text that are numbers, whatever brackets and marks stand between them.
std::vector<double> numbers_in(std::string_view text);

/// Says which of a graph's attributes has enough numbers to place all its vertices, if one has.
std::string unread_table(const Attributes& attributes, std::size_t vertices);

/// The points that an edge passes, by Graphviz's `pos` or GML's `line`. Throws InputError.
std::vector<Point> way_in(const Attributes& attributes);

/// Gives a board its points and bends, or else says what could be a drawing and was not read.
void take_drawing(RawBoard& raw, const AttributedGraph& graph,
                  const std::map<std::string, VertexId>& ids);

/// Throws InputError.
RawBoard raw_board_of(const AttributedGraph& graph, bool names_are_numbers = false);

}  // namespace cycles::detail
