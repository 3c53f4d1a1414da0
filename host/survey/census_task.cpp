#include "survey/census_task.hpp"

#include "board/cell_spec.hpp"
#include "board/position_json.hpp"
#include "cycles/families.hpp"
#include "survey/output.hpp"
#include "survey/packed_board.hpp"

namespace cycles::detail {
namespace {

Json game_row(const CensusGraph& graph, const CensusGame& game) {
  Json row = position_json(Position(make_family(cell_spec(*graph.board, game.cells))));
  row.update({{"graph", graph.name},
              {"rules", name_of(Rules::standard)},
              {"winner", name_of(game.first_wins ? Player::first : Player::second)},
              {"nimber", or_null(game.standard)},
              {"no_death_nimber", or_null(game.no_death)},
              {"breaks_parity", game.breaks_parity()},
              {"brainless", game.brainless},
              {"status", name_of(RowStatus::solved)},
              {"item", graph.item}});
  return row;
}

bool is_wanted(const CensusGame& game, Wanted wanted, Rules rules, unsigned& largest) {
  switch (wanted) {
    case Wanted::none: return false;
    case Wanted::all: return true;
    case Wanted::breakers: return game.breaks_parity();
    case Wanted::brainless: return game.brainless;
    case Wanted::largest: break;
  }
  const unsigned nimber = (rules == Rules::no_death ? game.no_death : game.standard).value();
  largest = std::max(largest, nimber);
  return nimber == largest;
}

CensusTotals totals_of(const CensusGraph& graph) {
  CensusTotals totals;
  totals.graphs = 1;
  for (const CensusGame& game : graph.games) {
    totals += {0,
               1,
               game.first_wins ? 1U : 0U,
               game.breaks_parity() ? 1U : 0U,
               game.brainless ? 1U : 0U,
               game.standard,
               game.no_death};
  }
  return totals;
}

}  // namespace

Json census_task(std::span<const CensusGraph* const> graphs, unsigned largest) {
  Json packed = Json::array();
  for (const CensusGraph* graph : graphs) {
    packed.push_back(
        Json::array({graph->item, graph->name, graph->board ? pack_board(*graph->board) : Json(),
                     graph->failure}));
  }
  return {{"graphs", std::move(packed)}, {"largest", largest}};
}

Json do_census_task(const Json& task, const CensusRequest& request, const Options& options) {
  std::vector<CensusGraph> graphs;
  for (const Json& packed : task.at("graphs")) {
    CensusGraph& graph = graphs.emplace_back();
    graph.item = packed.at(0);
    graph.name = packed.at(1);
    if (!packed.at(2).is_null()) graph.board = unpack_board(packed.at(2));
    graph.failure = packed.at(3);
  }
  Context context(options);
  solve_graphs(graphs, request.filter, context);

  Json rows = Json::array();
  Totals totals;
  unsigned largest = task.at("largest");
  for (const CensusGraph& graph : graphs) {
    if (!graph.failure.is_null()) {
      rows.push_back(graph.failure);
      rows.back()["item"] = graph.item;
    } else if (!graph.games.empty()) {
      totals[static_cast<unsigned>(graph.board->edges().size())] += totals_of(graph);
      for (const CensusGame& game : graph.games) {
        if (is_wanted(game, request.wanted, options.rules, largest))
          rows.push_back(game_row(graph, game));
      }
    }
  }
  return {{"rows", std::move(rows)}, {"totals", totals_json(totals)}, {"largest", largest}};
}

}  // namespace cycles::detail
