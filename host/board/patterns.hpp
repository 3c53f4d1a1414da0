// The rules of the game as data.
//
// A dart is a directed edge: edge e has darts 2e (forward) and 2e + 1. A pattern is a set of darts
// that must not be marked all together (a sink, a source) or that wins when it is (a cell). It is
// alive while none of its edges is marked the other way. Every rule is a test on the number of
// unmarked edges left in a live pattern.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "cycles/position.hpp"

namespace cycles::detail {

using Dart = std::uint32_t;

constexpr EdgeId edge_of(Dart dart) { return dart / 2; }
constexpr Dart reverse(Dart dart) { return dart ^ 1U; }
constexpr Arrow arrow_of(Dart dart) { return dart % 2 == 0 ? Arrow::forward : Arrow::backward; }

/// The move must be on an edge.
inline Dart dart_of(const Board& board, Move move) {
  const EdgeId edge = board.find_edge(move.from, move.to).value();
  return 2 * edge + (board.edges()[edge].u == move.from ? 0 : 1);
}
inline Move move_of(const Board& board, Dart dart) {
  const auto [u, v] = board.edges()[edge_of(dart)];
  return arrow_of(dart) == Arrow::forward ? Move{u, v} : Move{v, u};
}
/// The darts that go round a cell. Dart i leaves corner i.
std::vector<Dart> darts_round(const Board& board, const Cell& cell);

enum class PatternKind : std::uint8_t { vertex, cell };

struct Pattern {
  PatternKind kind = PatternKind::vertex;
  std::vector<Dart> darts;
  friend auto operator<=>(const Pattern&, const Pattern&) = default;
};

/// A board with its patterns, shared by all its positions.
struct BoardPatterns {
  explicit BoardPatterns(Board from);

  [[nodiscard]] Dart dart_of(Move move) const { return detail::dart_of(board, move); }
  [[nodiscard]] Move move_of(Dart dart) const { return detail::move_of(board, dart); }

  Board board;
  std::vector<Pattern> patterns;
  /// The source pattern of each vertex that has one. Its sink pattern is the one before.
  std::vector<std::optional<std::uint32_t>> source_of;
  std::size_t first_cell = 0;  ///< Each cell has two patterns, after those of the vertices.
  std::vector<std::vector<std::uint32_t>> cells_on;  ///< The cell patterns through each edge.
};

/// What is left to play for in a position: the edges that can still be marked, numbered from 0,
/// and the live patterns cut down to them. The fast methods see nothing else of a board.
struct CompiledRules {
  std::vector<Move> moves;  ///< The move that each dart stands for.
  std::vector<Pattern> patterns;

  [[nodiscard]] std::size_t edges() const { return moves.size() / 2; }
  friend bool operator==(const CompiledRules&, const CompiledRules&) = default;
};

/// The arrows of a position on the edges of some compiled rules, whose `moves` are given.
std::vector<Arrow> marking_of(const Position& position, const std::vector<Move>& moves);

/// No cell may be complete in the position.
CompiledRules compile_rules(const Position& position);

}  // namespace cycles::detail
