// Every game of some graphs, solved.
#pragma once

#include "base/json.hpp"
#include "cycles/survey.hpp"
#include "runtime/context.hpp"

namespace cycles::detail {

struct CensusGame {
  std::vector<Cell> cells;
  std::size_t markable = 0;
  bool first_wins = false;
  std::optional<unsigned> standard;
  std::optional<unsigned> no_death;
  bool brainless = false;
  Json further;  ///< Keys for what else is counted, or null.

  [[nodiscard]] bool breaks_parity() const { return first_wins != (markable % 2 == 1); }
};

struct CensusGraph {
  u64 item = 0;
  std::string name;
  std::optional<Board> board;  ///< If absent, the name is its graph6.
  std::vector<CensusGame> games;
  Json failure;  ///< If it is not null, the graph is left out.
};

/// Fills in each graph's board, and its games or its failure.
void solve_graphs(std::span<CensusGraph> graphs, const CensusFilter& filter, Context& context);

}  // namespace cycles::detail
