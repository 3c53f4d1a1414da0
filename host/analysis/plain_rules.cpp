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

bool PlainRules::is_legal(Marks& marks, Step step) const {
  if (marks[step.edge] != Arrow::none) return false;
  const auto is_sink_or_source = [&](VertexId vertex) {
    return !board_.vertices()[vertex].free && all_one_way(marks, leaving_[vertex]);
  };
  marks[step.edge] = step.way;
  const auto [u, v] = board_.edges()[step.edge];
  const bool is_allowed = !is_sink_or_source(u) && !is_sink_or_source(v);
  marks[step.edge] = Arrow::none;
  return is_allowed;
}

std::vector<Move> PlainRules::legal_moves(Marks marks, std::size_t most) const {
  std::vector<Move> found;
  if (has_cycle_cell(marks)) return found;
  for (EdgeId edge = 0; edge < marks.size() && found.size() < most; ++edge) {
    const auto [u, v] = board_.edges()[edge];
    if (is_legal(marks, {edge, Arrow::forward})) found.push_back({u, v});
    if (is_legal(marks, {edge, Arrow::backward})) found.push_back({v, u});
  }
  return found;
}

bool PlainRules::can_complete(Marks& marks) const {
  return std::ranges::any_of(rounds_,
                             [&](const std::vector<Step>& round) {
                               const auto is_unmarked = [&](Step side) {
                                 return marks[side.edge] == Arrow::none;
                               };
                               if (std::ranges::count_if(round, is_unmarked) != 1) return false;
                               const EdgeId last = std::ranges::find_if(round, is_unmarked)->edge;
                               return std::ranges::any_of(
                                   std::array{Arrow::forward, Arrow::backward}, [&](Arrow way) {
                                     marks[last] = way;
                                     const bool is_complete = all_one_way(marks, round);
                                     marks[last] = Arrow::none;
                                     return is_complete && is_legal(marks, {last, way});
                                   });
                             }) &&
         !has_cycle_cell(marks);
}

PlainRules::Marks PlainRules::after(Marks marks, Move move) const {
  const auto [edge, way] = step(move);
  marks[edge] = way;
  return marks;
}

std::vector<Move> PlainRules::completing_moves(Marks marks) const {
  if (!can_complete(marks)) return {};
  std::vector<Move> moves = legal_moves(marks);
  std::erase_if(moves, [&](Move move) { return !has_cycle_cell(after(marks, move)); });
  return moves;
}

}  // namespace cycles::detail
