#include "survey/census_task.hpp"

#include "board/cell_spec.hpp"
#include "board/position_json.hpp"
#include "cycles/families.hpp"
#include "runtime/parallel.hpp"
#include "survey/census_counts.hpp"
#include "survey/output.hpp"
#include "survey/packed_board.hpp"
#include "survey/shard_run.hpp"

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
  if (!game.further.is_null()) row.update(game.further);
  return row;
}

bool is_wanted(const CensusGame& game, Wanted wanted, Rules rules, unsigned& largest) {
  switch (wanted) {
    case Wanted::none: return false;
    case Wanted::all: return true;
    case Wanted::breakers: return game.breaks_parity();
    case Wanted::brainless: return game.brainless;
    case Wanted::mirror:
    case Wanted::pairing: return game.further.at(std::string(name_of(wanted))) == true;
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
    for (const std::string& name : counted_under(game)) ++totals.counted[name];
  }
  return totals;
}

void look_further_at(std::span<CensusGraph> graphs, const std::set<Counted>& counts,
                     const Options& options) {
  Options share = share_of(options);
  share.rules = Rules::standard;
  with_threads(options.threads, [&] {
    parallel_tasks(graphs.size(), [&](u64 i) {
      CensusGraph& graph = graphs[i];
      if (!graph.failure.is_null()) return;
      try {
        for (CensusGame& game : graph.games) look_further(*graph.board, game, counts, share);
      } catch (const LimitError&) {
        graph.failure = failure_row(graph.name);
      }
    });
  });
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
  if (const std::set<Counted> counts = counts_of(request); !counts.empty())
    look_further_at(graphs, counts, context.options);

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
