#include "board/plane/planarity.hpp"

#include "board/plane/drawing.hpp"

namespace cycles::detail {
namespace {

/// For each dart into a corner of a cell, the vertex after that corner. The cells are turned so
/// that two of them take an edge in opposite directions.
std::map<Move, VertexId> turns_of(const Board& board) {
  const auto edge = [&](const Cell& cell, std::size_t i) {
    return board.find_edge(cell[i], cell[(i + 1) % cell.size()]).value();
  };
  std::vector<std::vector<std::size_t>> cells_on(board.edges().size());
  for (std::size_t index = 0; const Cell& cell : board.cells()) {
    for (std::size_t i = 0; i < cell.size(); ++i) cells_on[edge(cell, i)].push_back(index);
    ++index;
  }
  std::map<Move, VertexId> turns;
  std::vector<bool> is_done(board.cells().size());
  for (std::size_t first = 0; first < is_done.size(); ++first) {
    for (std::vector next{first}; !next.empty();) {
      const std::size_t index = next.back();
      next.pop_back();
      if (is_done[index]) continue;
      is_done[index] = true;
      Cell cell = board.cells()[index];
      const auto at = [&](std::size_t i) { return cell[i % cell.size()]; };
      bool clashes = false;
      for (std::size_t i = 0; i < cell.size(); ++i)
        clashes = clashes || turns.contains({at(i), at(i + 1)});
      if (clashes) std::ranges::reverse(cell);
      for (std::size_t i = 0; i < cell.size(); ++i) {
        turns[{at(i), at(i + 1)}] = at(i + 2);
        std::ranges::copy(std::exchange(cells_on[edge(cell, i)], {}), std::back_inserter(next));
      }
    }
  }
  return turns;
}

/// The corners at a vertex form chains, which are put one after another.
RotationSystem rotation_of_cells(const Board& board) {
  const std::map<Move, VertexId> turns = turns_of(board);
  RotationSystem rotation = graph_of(board);
  for (VertexId vertex = 0; vertex < rotation.size(); ++vertex) {
    std::vector<VertexId> starts = std::exchange(rotation[vertex], {});
    std::set<VertexId> left(starts.begin(), starts.end());
    // An edge that no cell leaves by begins a chain.
    std::ranges::stable_partition(starts,
                                  [&](VertexId next) { return !turns.contains({vertex, next}); });
    for (VertexId next : starts) {
      while (left.erase(next) > 0) {
        rotation[vertex].push_back(next);
        if (const auto turn = turns.find({next, vertex}); turn != turns.end()) next = turn->second;
      }
    }
  }
  return rotation;
}

bool has_cells_as_faces(const Board& board, const RotationSystem& rotation) {
  if (!is_plane(rotation)) return false;
  std::set<std::optional<Cell>> faces;
  for (const Walk& face : faces_of(rotation)) faces.insert(cell_of(face));
  return std::ranges::all_of(board.cells(),
                             [&](const Cell& cell) { return faces.contains(cell_of(cell)); });
}

}  // namespace

std::optional<RotationSystem> plain_rotation(const Board& board) {
  if (has_drawing(board)) {
    if (RotationSystem drawn = rotation_of_drawing(board); has_cells_as_faces(board, drawn))
      return drawn;
  }
  RotationSystem chained = rotation_of_cells(board);
  return has_cells_as_faces(board, chained) ? std::optional(std::move(chained)) : std::nullopt;
}

}  // namespace cycles::detail
