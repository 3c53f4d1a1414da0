#include "analysis/plain_rules.hpp"

#include <algorithm>

namespace cycles::detail {
namespace {

bool all_one_way(const PlainRules::Marks& marks, const std::vector<PlainRules::Step>& steps) {
  const auto along = [&](PlainRules::Step step) { return marks[step.edge] == step.way; };
  return std::ranges::all_of(steps, [&](PlainRules::Step step) {
    return marks[step.edge] != Arrow::none && along(step) == along(steps[0]);
  });
}

}  // namespace

PlainRules::PlainRules(const Board& board) : board_(board), leaving_(board.vertices().size()) {
  for (const auto [u, v] : board.edges()) {
    leaving_[u].push_back(step({u, v}));
    leaving_[v].push_back(step({v, u}));
  }
  for (const Cell& cell : board.cells()) {
    rounds_.emplace_back();
    for (std::size_t i = 0; i < cell.size(); ++i)
      rounds_.back().push_back(step({cell[i], cell[(i + 1) % cell.size()]}));
  }
}

PlainRules::Step PlainRules::step(Move move) const {
  const EdgeId edge = board_.find_edge(move.from, move.to).value();
  return {edge, board_.edges()[edge].u == move.from ? Arrow::forward : Arrow::backward};
}

bool PlainRules::has_cycle_cell(const Marks& marks) const {
  return std::ranges::any_of(
      rounds_, [&](const std::vector<Step>& round) { return all_one_way(marks, round); });
}

std::vector<Move> PlainRules::legal_moves(Marks marks) const {
  std::vector<Move> found;
  if (has_cycle_cell(marks)) return found;
  const auto is_sink_or_source = [&](VertexId vertex) {
    return !board_.vertices()[vertex].free && all_one_way(marks, leaving_[vertex]);
  };
  for (EdgeId edge = 0; edge < marks.size(); ++edge) {
    if (marks[edge] != Arrow::none) continue;
    const auto [u, v] = board_.edges()[edge];
    for (const Arrow way : {Arrow::forward, Arrow::backward}) {
      marks[edge] = way;
      if (!is_sink_or_source(u) && !is_sink_or_source(v))
        found.push_back(way == Arrow::forward ? Move{u, v} : Move{v, u});
    }
    marks[edge] = Arrow::none;
  }
  return found;
}

PlainRules::Marks PlainRules::after(Marks marks, Move move) const {
  const auto [edge, way] = step(move);
  marks[edge] = way;
  return marks;
}

std::vector<Move> PlainRules::completing_moves(const Marks& marks) const {
  const auto lacks_one = [&](const std::vector<Step>& round) {
    return std::ranges::count(round, Arrow::none, [&](Step step) { return marks[step.edge]; }) == 1;
  };
  if (std::ranges::none_of(rounds_, lacks_one)) return {};
  std::vector<Move> moves = legal_moves(marks);
  std::erase_if(moves, [&](Move move) { return !has_cycle_cell(after(marks, move)); });
  return moves;
}

}  // namespace cycles::detail
