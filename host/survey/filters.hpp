// Which graphs and games a census takes.
#pragma once

#include "cycles/survey.hpp"

namespace cycles::detail {

/// Whether the graph is planar and passes. Vertices with no edge do not count.
bool admits_graph(const CensusFilter& filter, const Board& graph);

bool admits_game(const CensusFilter& filter, const Board& graph, const std::vector<Cell>& cells);

inline constexpr std::array<std::string_view, 5> kGraphShapes{"tree", "polygon", "one_cycle",
                                                              "cactus", "other"};
/// The first of those that it is. A graph in several pieces is "other".
std::string_view shape_of_graph(const Board& graph);

}  // namespace cycles::detail
