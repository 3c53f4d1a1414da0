#include "cycles/position.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "board/patterns.hpp"
#include "cycles/errors.hpp"
#include "cycles/notation.hpp"

namespace cycles {

using detail::Dart;

namespace {

/// The one unmarked dart of a live pattern, if the pattern has just one.
std::optional<Dart> last_dart(const detail::Pattern& pattern, const std::vector<Arrow>& arrows) {
  const auto arrow_on = [&](Dart dart) { return arrows[detail::edge_of(dart)]; };
  const auto is_missing = [&](Dart dart) { return arrow_on(dart) != detail::arrow_of(dart); };
  const auto first = std::ranges::find_if(pattern.darts, is_missing);
  const bool is_last = first != pattern.darts.end() && arrow_on(*first) == Arrow::none &&
                       std::none_of(first + 1, pattern.darts.end(), is_missing);
  return is_last ? std::optional(*first) : std::nullopt;
}

/// For each dart, whether marking it would make a sink or a source.
std::vector<bool> banned_darts(const detail::BoardPatterns& rules,
                               const std::vector<Arrow>& arrows) {
  std::vector<bool> banned(2 * arrows.size());
  for (const detail::Pattern& pattern : std::span(rules.patterns).first(rules.first_cell)) {
    if (const std::optional<Dart> dart = last_dart(pattern, arrows)) banned[*dart] = true;
  }
  return banned;
}

/// Unmarked darts that make no sink and no source.
std::vector<Dart> playable_darts(const detail::BoardPatterns& rules,
                                 const std::vector<Arrow>& arrows) {
  const std::vector<bool> banned = banned_darts(rules, arrows);
  std::vector<Dart> darts;
  for (Dart dart = 0; dart < banned.size(); ++dart) {
    if (arrows[detail::edge_of(dart)] == Arrow::none && !banned[dart]) darts.push_back(dart);
  }
  return darts;
}

bool is_complete(const detail::Pattern& pattern, const std::vector<Arrow>& arrows) {
  return std::ranges::all_of(pattern.darts, [&](Dart dart) {
    return arrows[detail::edge_of(dart)] == detail::arrow_of(dart);
  });
}

}  // namespace

Position::Position(Board board)
    : patterns_(std::make_shared<const detail::BoardPatterns>(std::move(board))),
      arrows_(patterns_->board.edges().size(), Arrow::none) {}

Position Position::with_arrows(Board board, const std::vector<Move>& arrows,
                               std::size_t* at_fault) {
  Position position(std::move(board));
  for (std::size_t i = 0; i < arrows.size(); ++i) {
    if (at_fault != nullptr) *at_fault = i;
    position.mark(arrows[i]);
  }
  if (!position.cell_completed_) return position;

  // The game ends at the first complete cell, so the last move lies on all that are complete.
  const detail::BoardPatterns& rules = *position.patterns_;
  std::vector<std::size_t> cells_through(2 * rules.board.edges().size());
  std::size_t complete = 0;
  for (const detail::Pattern& pattern : rules.patterns) {
    if (!is_complete(pattern, position.arrows_)) continue;
    ++complete;
    for (const Dart dart : pattern.darts) ++cells_through[dart];
  }
  std::vector<Move>& played = position.played_;
  const auto last = std::find_if(played.rbegin(), played.rend(), [&](Move move) {
    return cells_through[rules.dart_of(move)] == complete;
  });
  if (last == played.rend()) {
    throw InputError("the arrows complete several cells, and no one move can complete them all");
  }
  std::rotate(played.rbegin(), last, last + 1);
  return position;
}

const Board& Position::board() const { return patterns_->board; }

void Position::mark(Move move) {
  const auto name = [&](VertexId vertex) {
    return format_name(board().vertices().at(vertex).name);
  };
  const auto edge = board().find_edge(move.from, move.to);
  if (!edge) {
    throw InputError(fmt::format("no edge joins {} and {}", name(move.from), name(move.to)));
  }
  if (arrows_[*edge] != Arrow::none) {
    throw InputError(fmt::format("the edge between {} and {} is already marked", name(move.from),
                                 name(move.to)));
  }
  const Dart dart = patterns_->dart_of(move);
  arrows_[*edge] = detail::arrow_of(dart);
  const auto is_filled = [&](std::uint32_t pattern) {
    return is_complete(patterns_->patterns[pattern], arrows_);
  };
  for (const VertexId end : {std::min(move.from, move.to), std::max(move.from, move.to)}) {
    const bool source = end == move.from;
    const std::optional<std::uint32_t> pattern = patterns_->source_of[end];
    if (!pattern || !is_filled(source ? *pattern : *pattern - 1)) continue;
    arrows_[*edge] = Arrow::none;
    throw InputError(fmt::format("{} would make {} a {}", format_move(board(), move), name(end),
                                 source ? "source" : "sink"));
  }
  cell_completed_ = cell_completed_ || std::ranges::any_of(patterns_->cells_on[*edge], is_filled);
  played_.push_back(move);
}

void Position::play(Move move) {
  if (cell_completed_) throw InputError("the game is over: a cell is complete");
  mark(move);
}

Position Position::after(Move move) const {
  Position next = *this;
  next.play(move);
  return next;
}

std::vector<Move> Position::legal_moves() const {
  std::vector<Move> moves;
  if (cell_completed_) return moves;
  for (const Dart dart : playable_darts(*patterns_, arrows_)) {
    moves.push_back(patterns_->move_of(dart));
  }
  return moves;
}

bool Position::finished() const {
  if (cell_completed_) return true;
  // Nearly always, one of the first few unmarked edges has a move.
  constexpr unsigned kTries = 8;
  auto edge = arrows_.begin();
  for (unsigned i = 0; i < kTries; ++i, ++edge) {
    edge = std::find(edge, arrows_.end(), Arrow::none);
    if (edge == arrows_.end()) break;
    const auto [u, v] = board().edges()[static_cast<EdgeId>(edge - arrows_.begin())];
    const auto has_room = [&](VertexId end) {
      const std::optional<std::uint32_t> source = patterns_->source_of[end];
      unsigned unmarked = 0;
      return !source || std::ranges::any_of(patterns_->patterns[*source].darts, [&](Dart dart) {
        return arrows_[detail::edge_of(dart)] == Arrow::none && ++unmarked == 2;
      });
    };
    if (has_room(u) && has_room(v)) return false;
  }
  return legal_moves().empty();
}

bool Position::can_complete_cell() const {
  // A completing arrow is always legal: the cell enters and leaves both its ends.
  const auto cells = std::span(patterns_->patterns).subspan(patterns_->first_cell);
  return !cell_completed_ && std::ranges::any_of(cells, [&](const detail::Pattern& cell) {
    return last_dart(cell, arrows_).has_value();
  });
}

std::vector<EdgeId> Position::unmarkable_edges() const {
  const std::vector<bool> banned = banned_darts(*patterns_, arrows_);
  std::vector<EdgeId> edges;
  for (Dart dart = 0; dart < banned.size(); dart += 2) {
    if (banned[dart] && banned[dart + 1]) edges.push_back(detail::edge_of(dart));
  }
  return edges;
}

std::vector<std::size_t> Position::completed_cells() const {
  std::vector<std::size_t> cells;
  const std::size_t first = patterns_->first_cell;
  for (std::size_t i = first; i < patterns_->patterns.size(); ++i) {
    if (is_complete(patterns_->patterns[i], arrows_)) cells.push_back((i - first) / 2);
  }
  return cells;
}

std::size_t Position::markable_edges() const {
  return playable_darts(*patterns_, std::vector<Arrow>(arrows_.size(), Arrow::none)).size() / 2;
}

}  // namespace cycles
