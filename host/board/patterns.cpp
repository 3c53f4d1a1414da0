#include "board/patterns.hpp"

#include <algorithm>
#include <cassert>

namespace cycles::detail {

BoardPatterns::BoardPatterns(Board from) : board(std::move(from)) {
  const auto darts = static_cast<Dart>(2 * board.edges().size());
  patterns.reserve(2 * (board.vertices().size() + board.cells().size()));
  const auto add_both_ways = [&](Pattern pattern) {
    patterns.push_back(pattern);
    for (Dart& dart : patterns.back().darts) dart = reverse(dart);
    patterns.push_back(std::move(pattern));
    return static_cast<std::uint32_t>(patterns.size() - 1);
  };
  constexpr std::size_t kUsualDegree = 4;
  std::vector<std::vector<Dart>> leaving(board.vertices().size());
  for (auto& list : leaving) list.reserve(kUsualDegree);
  for (Dart dart = 0; dart < darts; ++dart) leaving[move_of(dart).from].push_back(dart);
  source_of.resize(leaving.size());
  for (VertexId vertex = 0; vertex < leaving.size(); ++vertex) {
    if (!board.vertices()[vertex].free && !leaving[vertex].empty())
      source_of[vertex] = add_both_ways({PatternKind::vertex, std::move(leaving[vertex])});
  }
  first_cell = patterns.size();
  cells_on.resize(board.edges().size());
  for (const Cell& cell : board.cells()) {
    const std::uint32_t second = add_both_ways({PatternKind::cell, darts_round(board, cell)});
    for (const Dart dart : patterns.back().darts)
      cells_on[edge_of(dart)].insert(cells_on[edge_of(dart)].end(), {second - 1, second});
  }
}

std::vector<Dart> darts_round(const Board& board, const Cell& cell) {
  std::vector<Dart> darts(cell.size());
  for (std::size_t i = 0; i < cell.size(); ++i)
    darts[i] = dart_of(board, {cell[i], cell[(i + 1) % cell.size()]});
  return darts;
}

CompiledRules compile_rules(const Position& position) {
  assert(!position.cell_completed());
  const Board& board = position.board();
  CompiledRules rules;
  std::vector<std::optional<Dart>> renumbered(2 * board.edges().size());
  for (const Move move : position.legal_moves()) {
    const Dart forward = 2 * edge_of(dart_of(board, move));
    if (renumbered[forward]) continue;
    for (const Dart dart : {forward, reverse(forward)}) {
      renumbered[dart] = static_cast<Dart>(rules.moves.size());
      rules.moves.push_back(move_of(board, dart));
    }
  }
  // A pattern through an unmarkable edge can never fill. That is how a rogue edge frees its end.
  const auto is_marked = [&](Dart dart) {
    return position.arrows()[edge_of(dart)] == arrow_of(dart);
  };
  const auto is_possible = [&](Dart dart) { return renumbered[dart] || is_marked(dart); };
  for (const Pattern& pattern : position.patterns().patterns) {
    if (!std::ranges::all_of(pattern.darts, is_possible)) continue;
    std::vector<Dart>& left = rules.patterns.emplace_back(Pattern{pattern.kind, {}}).darts;
    for (const Dart dart : pattern.darts) {
      if (renumbered[dart]) left.push_back(*renumbered[dart]);
    }
    std::ranges::sort(left);
  }
  std::ranges::sort(rules.patterns);
  rules.patterns.erase(std::ranges::unique(rules.patterns).begin(), rules.patterns.end());
  return rules;
}

std::vector<Arrow> marking_of(const Position& position, const std::vector<Move>& moves) {
  std::vector<Arrow> marking;
  for (Dart dart = 0; dart < moves.size(); dart += 2) {
    const Dart on_board = position.patterns().dart_of(moves[dart]);
    const Arrow arrow = position.arrows()[edge_of(on_board)];
    marking.push_back(arrow == Arrow::none ? arrow : arrow_of(arrow == arrow_of(on_board) ? 0 : 1));
  }
  return marking;
}

}  // namespace cycles::detail
