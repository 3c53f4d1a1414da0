// One rank's part of a batch of a census: graphs go in, and rows and totals come out.
#pragma once

#include <set>

#include "board/position_json.hpp"
#include "survey/census_batch.hpp"
#include "survey/totals.hpp"

namespace cycles {
inline void to_json(detail::Json& json, const Board& board) { json = Position(board); }
inline void from_json(const detail::Json& json, Board& board) {
  board = detail::marked_board_from_json(json).board;
}

namespace detail {

CYCLES_JSON_FIELDS(CensusGraph, item, name, board, failure)

struct CensusTask {
  std::vector<CensusGraph> graphs;
  unsigned largest = 0;  ///< The largest nimber that has been listed so far.
  bool needs_json = false;
};
CYCLES_JSON_FIELDS(CensusTask, graphs, largest, needs_json)

struct CensusDone {
  std::vector<Row> rows;  ///< They are in the order of the graphs.
  Totals totals;
  unsigned largest = 0;
};
CYCLES_JSON_FIELDS(CensusDone, rows, totals, largest)

/// The further things to count: those that were asked for, and those that the list needs.
std::set<Counted> counts_of(const CensusRequest& request);

CensusDone do_census_task(CensusTask task, const CensusRequest& request, const Options& options);

}  // namespace detail
}  // namespace cycles
