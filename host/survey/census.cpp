// Deals the graphs out, solves them a batch at a time, and counts.
#include <fmt/format.h>

#include <unordered_set>

#include "base/message.hpp"
#include "base/text.hpp"
#include "board/cell_spec.hpp"
#include "board/game_graph.hpp"
#include "board/position_json.hpp"
#include "cycles/errors.hpp"
#include "cycles/families.hpp"
#include "survey/census_batch.hpp"
#include "survey/geng.hpp"
#include "survey/shard_run.hpp"

namespace cycles {
namespace {

using namespace detail;

Json job_of(const CensusRequest& request, const Options& options) {
  if (request.source.empty() && !request.edges)
    throw InputError(message("give `edges = N`, a file of graphs, or - for standard input"));
  if (request.edges && (request.edges->least < 1 || request.edges->least > request.edges->most))
    throw InputError(message("`edges`: give a number from 1 up, or a rising range"));
  if (request.source.empty() && request.edges->most > kMaxGeneratedEdges)
    throw LimitError(
        message("`edges` goes up to {}; give larger graphs as a file", kMaxGeneratedEdges));
  if (options.rules == Rules::misere)
    throw InputError(
        message("a census is of normal play; for misere, list the games as JSON with `wanted = "
                "all`, and make a table of that"));
  if (request.first && request.wanted == Wanted::none)
    throw InputError(message("`first` needs `wanted`"));
  if (request.wanted == Wanted::largest && options.winner_only)
    throw InputError(message("`wanted = largest` needs the nimbers, which `winner_only` skips"));
  const CensusFilter& filter = request.filter;
  return {{"kind", "census"},
          {"edges", request.edges ? Json{request.edges->least, request.edges->most} : Json()},
          {"min_degree", filter.min_degree},
          {"connectivity", filter.connectivity},
          {"bipartite", filter.bipartite},
          {"triangulated", filter.triangulated},
          {"trees", filter.trees},
          {"cacti", filter.cacti},
          {"wanted", name_of(request.wanted)},
          {"first", request.first},
          {"rules", name_of(options.rules)},
          {"winner_only", options.winner_only}};
}

/// Equal just for isomorphic graphs, vertices with no edge aside.
std::string shape_of(const Board& board) {
  ColouredGraph graph;
  std::map<VertexId, std::uint32_t> nodes;
  const auto node = [&](VertexId vertex) {
    if (!nodes.contains(vertex)) nodes[vertex] = graph.add_node(0);
    return nodes[vertex];
  };
  for (const auto [u, v] : board.edges()) {
    const std::uint32_t first = node(u);
    graph.join(first, node(v));
  }
  std::string shape;
  for (std::uint32_t word : certificate(graph)) {
    for (; word >= 128; word /= 128) shape += static_cast<char>(128 + word % 128);
    shape += static_cast<char>(word);
  }
  return shape;
}

class Census {
 public:
  Census(const CensusRequest& request, const SurveyOptions& options)
      : request_(request),
        options_(options),
        context_(options.solve),
        shard_run_(job_of(request, options.solve), options) {}

  SurveyResult run() {
    request_.source.empty() ? generate() : read();
    solve_batch();
    return shard_run_.finish();
  }

 private:
  void generate() {
    Geng geng(*request_.edges, request_.filter);
    // A size with no graph still has its line.
    for (unsigned edges = request_.edges->least; edges <= request_.edges->most; ++edges)
      shard_run_.list_size(edges);
    try {
      for (std::optional<std::string> line = geng.next(); line && !shard_run_.full();
           line = geng.next())
        add(*line, {.name = *line, .board = {}, .games = {}, .failure = {}});
    } catch (const std::runtime_error&) {
      // The signal that stops this process may have ended geng.
      if (options_.solve.stop != nullptr && *options_.solve.stop) shard_run_.poll();
      throw;
    }
  }

  void read() {
    LoadOptions reading{};
    reading.format = options_.reading.format;
    reading.graph_only = true;
    BoardStream stream(request_.source, reading);
    std::unordered_set<std::string> seen;
    while (!shard_run_.full()) {
      CensusGraph graph;
      try {
        const std::optional<Loaded> loaded = stream.next();
        if (!loaded) break;
        graph.board = bare_graph(loaded->position);
        graph.name = graph.board->name();
      } catch (const std::runtime_error&) {
        graph.failure = failure_row("");
        add("bad", std::move(graph));
        continue;
      }
      const std::size_t edges = graph.board->edges().size();
      if (edges == 0 ||
          (request_.edges && (edges < request_.edges->least || edges > request_.edges->most)))
        continue;
      if (!seen.insert(shape_of(*graph.board)).second) continue;
      const std::string identity = cell_spec(*graph.board, {});
      add(identity, std::move(graph));
    }
  }

  static const Board& bare_graph(const Position& position) {
    const Board& board = position.board();
    if (position.played().empty() && std::ranges::none_of(board.vertices(), &Vertex::free))
      return board;
    throw InputError(printable(board.name()) +
                     ": a census takes graphs with no arrows and no free vertices");
  }

  void add(std::string_view identity, CensusGraph graph) {
    const std::optional<ShardRun::Mark> mark = shard_run_.deal(identity);
    if (!mark) return;
    mark_ = *mark;
    graph.item = mark->items - 1;
    batch_.push_back(std::move(graph));
    if (batch_.size() >= context_.batch(batch_size_)) solve_batch();
  }

  void solve_batch() {
    if (batch_.empty()) return;
    shard_run_.poll();
    const Stopwatch watch;
    solve_graphs(batch_, request_.filter, context_);
    std::vector<Json> rows;
    Totals totals;
    u64 games = 0;
    for (const CensusGraph& graph : batch_) {
      if (!graph.failure.is_null()) {
        rows.push_back(graph.failure);
        rows.back()["item"] = graph.item;
      } else if (!graph.games.empty()) {
        count(graph, totals[static_cast<unsigned>(graph.board->edges().size())], rows);
        games += graph.games.size();
      }
    }
    shard_run_.commit(mark_, rows, totals, games);
    batch_.clear();
    // Large batches fill the lanes; short ones save, and show their hits, often.
    const u64 most = u64{1024} * context_.options.threads;
    batch_size_ = std::clamp<u64>(watch.seconds() < 2    ? 2 * batch_size_
                                  : watch.seconds() > 10 ? batch_size_ / 2
                                                         : batch_size_,
                                  1, most);
  }

  void count(const CensusGraph& graph, CensusTotals& totals, std::vector<Json>& rows) {
    ++totals.graphs;
    for (const CensusGame& game : graph.games) {
      totals += {0,
                 1,
                 game.first_wins ? 1U : 0U,
                 game.breaks_parity() ? 1U : 0U,
                 game.brainless ? 1U : 0U,
                 game.standard,
                 game.no_death};
      if (is_wanted(game)) rows.push_back(row_of(graph, game));
    }
  }

  bool is_wanted(const CensusGame& game) {
    switch (request_.wanted) {
      case Wanted::none: return false;
      case Wanted::all: return true;
      case Wanted::breakers: return game.breaks_parity();
      case Wanted::brainless: return game.brainless;
      case Wanted::largest: break;
    }
    const unsigned nimber =
        (context_.options.rules == Rules::no_death ? game.no_death : game.standard).value();
    largest_ = std::max(largest_, nimber);
    return nimber == largest_;
  }

  static Json row_of(const CensusGraph& graph, const CensusGame& game) {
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

  const CensusRequest& request_;
  const SurveyOptions& options_;
  Context context_;
  ShardRun shard_run_;
  std::vector<CensusGraph> batch_;
  u64 batch_size_ = 16;
  ShardRun::Mark mark_;
  unsigned largest_ = 0;
};

}  // namespace

SurveyResult run_census(const CensusRequest& request, const SurveyOptions& options) {
  return Census(request, options).run();
}

}  // namespace cycles
