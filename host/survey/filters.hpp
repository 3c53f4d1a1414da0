// Which graphs and games a census takes.
#pragma once

#include "cycles/survey.hpp"

namespace cycles::detail {

/// Whether the graph is planar and passes. Vertices with no edge do not count.
bool admits_graph(const CensusFilter& filter, const Board& graph);

bool admits_game(const CensusFilter& filter, const Board& graph, const std::vector<Cell>& cells);

}  // namespace cycles::detail
