#include "support/random_boards.hpp"

#include <algorithm>
#include <set>
#include <string>

namespace cycles::test {
namespace {

/// The corners met on a walk round a face.
using Face = std::vector<VertexId>;

VertexId new_vertex(Board& board) {
  return board.add_vertex("v" + std::to_string(board.vertices().size()));
}

/// The face's cycle, once the trees that hang in it are left out, if that is a simple one.
std::optional<Cell> cell_of(Face walk) {
  while (walk.size() > 2) {
    std::size_t i = 0;
    while (i < walk.size() && walk[i] != walk[(i + 2) % walk.size()]) ++i;
    if (i == walk.size()) break;
    std::rotate(walk.begin(), walk.begin() + static_cast<std::ptrdiff_t>(i), walk.end());
    walk.erase(walk.begin(), walk.begin() + 2);
  }
  const bool simple = walk.size() > 2 && std::set(walk.begin(), walk.end()).size() == walk.size();
  return simple ? std::optional(walk) : std::nullopt;
}

void add_component(Rng& rng, Board& board, unsigned edges) {
  const std::size_t goal = board.edges().size() + edges;
  std::vector<Face> faces{{new_vertex(board), new_vertex(board)}};
  board.add_path(faces[0]);
  const unsigned tree_odds = 2 + rng.below(8);
  for (unsigned tries = 0; board.edges().size() < goal; ++tries) {
    Face& face = faces[rng.below(faces.size())];
    std::rotate(face.begin(), face.begin() + rng.below(face.size()), face.end());
    if (rng.one_in(tree_odds) || tries > 100) {
      const Face spur{face[0], new_vertex(board)};
      board.add_path(spur);
      face.insert(face.begin(), spur.begin(), spur.end());
      continue;
    }
    const unsigned far = 1 + rng.below(face.size() - 1);
    const unsigned length = 1 + rng.below(std::min<std::size_t>(3, goal - board.edges().size()));
    if (face[0] == face[far] ? length < 3 : length == 1 && board.find_edge(face[0], face[far]))
      continue;
    Face path{face[0]};
    while (path.size() < length) path.push_back(new_vertex(board));
    path.push_back(face[far]);
    board.add_path(path);
    Face other = path;
    other.insert(other.end(), face.begin() + far + 1, face.end());
    face.resize(far);
    face.insert(face.end(), path.rbegin(), path.rend() - 1);
    faces.push_back(other);
  }
  if (rng.one_in(12)) return;
  if (faces.size() <= 2 || !rng.one_in(8)) faces.erase(faces.begin() + rng.below(faces.size()));
  for (const Face& face : faces) {
    if (const auto cell = cell_of(face)) board.add_cell(*cell);
  }
}

}  // namespace

Board random_board(Rng& rng, unsigned edges) {
  Board board("random");
  if (edges >= 4 && rng.one_in(4)) add_component(rng, board, 1 + rng.below(edges / 2));
  add_component(rng, board, edges - static_cast<unsigned>(board.edges().size()));
  if (rng.one_in(3)) {
    for (VertexId vertex = 0; vertex < board.vertices().size(); ++vertex) {
      if (rng.one_in(3)) board.set_free(vertex);
    }
  }
  return board;
}

Position random_position(Rng& rng, Position position, unsigned moves) {
  for (; moves > 0 && !position.finished(); --moves) {
    const std::vector<Move> legal = position.legal_moves();
    position.play(legal[rng.below(legal.size())]);
  }
  return position;
}

Position random_case(Rng& rng) {
  const unsigned moves = rng.one_in(2) ? 0 : 1 + rng.below(7);
  return random_position(rng, Position(random_board(rng, moves + 4 + rng.below(7))), moves);
}

}  // namespace cycles::test
