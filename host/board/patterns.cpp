#include "board/patterns.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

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
    Pattern round{PatternKind::cell, {}};
    for (std::size_t i = 0; i < cell.size(); ++i) {
      round.darts.push_back(dart_of({cell[i], cell[(i + 1) % cell.size()]}));
    }
    const std::uint32_t second = add_both_ways(std::move(round));
    for (const Dart dart : patterns.back().darts)
      cells_on[edge_of(dart)].insert(cells_on[edge_of(dart)].end(), {second - 1, second});
  }
}

Dart BoardPatterns::dart_of(Move move) const {
  const EdgeId edge = board.find_edge(move.from, move.to).value();
  return 2 * edge + (board.edges()[edge].u == move.from ? 0 : 1);
}

Move BoardPatterns::move_of(Dart dart) const {
  const auto [u, v] = board.edges()[edge_of(dart)];
  return arrow_of(dart) == Arrow::forward ? Move{u, v} : Move{v, u};
}

std::optional<std::vector<Dart>> darts_left(const Pattern& pattern,
                                            const std::vector<Arrow>& arrows) {
  std::vector<Dart> left;
  for (const Dart dart : pattern.darts) {
    const Arrow arrow = arrows[edge_of(dart)];
    if (arrow == Arrow::none) {
      left.push_back(dart);
    } else if (arrow != arrow_of(dart)) {
      return std::nullopt;
    }
  }
  return left;
}

std::optional<Dart> last_dart(const Pattern& pattern, const std::vector<Arrow>& arrows) {
  const auto is_missing = [&](Dart dart) { return arrows[edge_of(dart)] != arrow_of(dart); };
  const auto first = std::ranges::find_if(pattern.darts, is_missing);
  const bool is_last = first != pattern.darts.end() && arrows[edge_of(*first)] == Arrow::none &&
                       std::none_of(first + 1, pattern.darts.end(), is_missing);
  return is_last ? std::optional(*first) : std::nullopt;
}

std::vector<bool> last_darts(const BoardPatterns& rules, const std::vector<Arrow>& arrows,
                             PatternKind kind) {
  std::vector<bool> last(2 * arrows.size());
  for (const Pattern& pattern : rules.patterns) {
    if (const auto dart = pattern.kind == kind ? last_dart(pattern, arrows) : std::nullopt)
      last[*dart] = true;
  }
  return last;
}

CompiledRules compile_rules(const Position& position) {
  assert(!position.cell_completed());
  const BoardPatterns& board = position.patterns();
  CompiledRules rules;
  std::vector<std::optional<Dart>> renumbered(2 * board.board.edges().size());
  for (const Move move : position.legal_moves()) {
    const Dart forward = 2 * edge_of(board.dart_of(move));
    if (renumbered[forward]) continue;
    for (const Dart dart : {forward, reverse(forward)}) {
      renumbered[dart] = static_cast<Dart>(rules.moves.size());
      rules.moves.push_back(board.move_of(dart));
    }
  }
  // A pattern through an unmarkable edge can never fill. That is how a rogue edge frees its end.
  for (const Pattern& pattern : board.patterns) {
    auto left = darts_left(pattern, position.arrows());
    if (!left || !std::ranges::all_of(*left, [&](Dart d) { return renumbered[d].has_value(); })) {
      continue;
    }
    for (Dart& dart : *left) dart = renumbered[dart].value();
    std::ranges::sort(*left);
    rules.patterns.push_back({pattern.kind, std::move(*left)});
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
