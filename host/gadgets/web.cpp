#include "gadgets/web.hpp"

namespace cycles::detail {

Web::Web(const Position& position, const CompiledRules& rules)
    : position_(position), ties_on_(position.board().edges().size()) {
  const BoardPatterns& board = position.patterns();
  std::vector<bool> is_markable(ties_on_.size());
  for (const Move move : rules.moves) is_markable[edge_of(board.dart_of(move))] = true;
  for (EdgeId edge = 0; edge < is_markable.size(); ++edge) {
    if (is_markable[edge]) all_.push_back(edge);
  }
  const auto is_unmarked = [&](Dart dart) -> bool { return is_markable[edge_of(dart)]; };
  const auto is_possible = [&](Dart dart) {
    return is_unmarked(dart) || position.arrows()[edge_of(dart)] == arrow_of(dart);
  };
  const auto add = [&](PatternKind kind, u32 index, std::size_t first_pattern) {
    Tie tie{kind, index, {}};
    for (const Pattern& pattern : std::span(board.patterns).subspan(first_pattern, 2)) {
      if (std::ranges::all_of(pattern.darts, is_possible))
        std::ranges::copy_if(pattern.darts, std::back_inserter(tie.patterns.emplace_back()),
                             is_unmarked);
    }
    if (tie.patterns.empty()) return;
    for (const Dart dart : tie.patterns[0])
      ties_on_[edge_of(dart)].push_back(static_cast<u32>(ties_.size()));
    ties_.push_back(std::move(tie));
  };
  for (VertexId vertex = 0; vertex < board.source_of.size(); ++vertex) {
    if (const auto source = board.source_of[vertex]) add(PatternKind::vertex, vertex, *source - 1);
  }
  for (u32 cell = 0; cell < board.board.cells().size(); ++cell)
    add(PatternKind::cell, cell, board.first_cell + 2UL * cell);
}

Position Web::position_of(const Section& section) const {
  const BoardPatterns& whole = position_.patterns();
  Board board;
  const auto own = [&](VertexId vertex) { return board.add_vertex(std::to_string(vertex)); };
  const auto add_edge = [&](Move move) {
    const Move copy{own(move.from), own(move.to)};
    board.add_edge(copy.from, copy.to);
    return copy;
  };
  for (const EdgeId edge : section) add_edge(whole.move_of(2 * edge));
  std::set<Move> arrows;
  std::set<VertexId> bound;
  for (const Tie* tie : SectionView(*this, section).ties) {
    const bool is_cell = tie->kind == PatternKind::cell;
    const std::size_t pattern =
        is_cell ? whole.first_cell + 2UL * tie->index : whole.source_of[tie->index].value();
    for (const Dart dart : whole.patterns[pattern].darts) {
      if (const Arrow arrow = position_.arrows()[edge_of(dart)]; arrow != Arrow::none)
        arrows.insert(add_edge(whole.move_of(arrow == arrow_of(dart) ? dart : reverse(dart))));
    }
    if (is_cell) {
      Cell cell = whole.board.cells()[tie->index];
      std::ranges::transform(cell, cell.begin(), own);
      board.add_cell(cell);
    } else {
      bound.insert(own(tie->index));
    }
  }
  for (VertexId vertex = 0; vertex < board.vertices().size(); ++vertex) {
    if (!bound.contains(vertex)) board.set_free(vertex);
  }
  return Position::with_arrows(std::move(board), {arrows.begin(), arrows.end()});
}

SectionView::SectionView(const Web& web, Section section)
    : edges(std::move(section)), ties_on(edges.size()), edge_marks_(edges.size()) {
  std::map<u32, std::vector<u32>> met;
  for (u32 edge = 0; edge < edges.size(); ++edge) {
    for (const u32 tie : web.ties_on(edges[edge])) met[tie].push_back(edge);
  }
  for (auto& [id, own_edges] : met) {
    if (own_edges.size() < web.tie(id).patterns[0].size()) continue;
    for (const u32 edge : own_edges) ties_on[edge].push_back(static_cast<u32>(ties.size()));
    ties.push_back(&web.tie(id));
    edges_in.push_back(std::move(own_edges));
  }
  tie_marks_.resize(ties.size());
}

std::vector<u32> SectionView::flood(std::vector<u32> from, std::size_t most,
                                    const std::function<bool(u32)>& crosses) const {
  ++floods_;
  for (const u32 edge : from) edge_marks_[edge] = floods_;
  for (std::size_t next = 0; next < from.size(); ++next) {
    for (const u32 tie : ties_on[from[next]]) {
      if (std::exchange(tie_marks_[tie], floods_) == floods_ || !crosses(tie)) continue;
      for (const u32 edge : edges_in[tie]) {
        if (std::exchange(edge_marks_[edge], floods_) != floods_) from.push_back(edge);
        if (from.size() > most) return from;
      }
    }
  }
  std::ranges::sort(from);
  return from;
}

Section SectionView::on_board(std::span<const u32> own_edges) const {
  Section section;
  for (const u32 edge : own_edges) section.push_back(edges[edge]);
  return section;
}

GadgetRules SectionView::rules_of(std::span<const u32> own_edges) const {
  const Section section = on_board(own_edges);
  std::map<u32, std::vector<EdgeId>> met;
  for (const u32 edge : own_edges) {
    for (const u32 tie : ties_on[edge]) met[tie].push_back(edges[edge]);
  }
  GadgetRules rules{static_cast<u32>(section.size()), {}, {}};
  for (const auto& [tie, inside] : met) {
    for (const std::vector<Dart>& pattern : ties[tie]->patterns) {
      std::vector<Dart> darts;
      for (const Dart dart : pattern) {
        const auto place = std::ranges::lower_bound(section, edge_of(dart));
        if (place != section.end() && *place == edge_of(dart))
          darts.push_back(2 * static_cast<Dart>(place - section.begin()) + dart % 2);
      }
      std::ranges::sort(darts);
      if (inside.size() < pattern.size()) {
        rules.ports.push_back(std::move(darts));
      } else {
        rules.patterns.push_back({ties[tie]->kind, std::move(darts)});
      }
    }
  }
  std::ranges::sort(rules.patterns);
  std::ranges::sort(rules.ports);
  return rules;
}

std::vector<Section> SectionView::components() const {
  std::vector<Section> found;
  std::vector<bool> is_met(edges.size());
  for (u32 first = 0; first < edges.size(); ++first) {
    if (is_met[first]) continue;
    const std::vector<u32> component = flood({first}, edges.size(), [](u32) { return true; });
    for (const u32 edge : component) is_met[edge] = true;
    found.push_back(on_board(component));
  }
  return found;
}

}  // namespace cycles::detail
