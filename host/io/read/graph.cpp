#include "cycles/graph.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "base/text.hpp"
#include "board/plane/games.hpp"
#include "io/read/attributes.hpp"
#include "io/read/raw_board.hpp"

namespace cycles {
namespace {

using namespace detail;

/// Whether the drawing has this embedding or its mirror image, which has the same cells.
bool drawing_shows(const Board& board, Embedding embedding) {
  if (!has_drawing(board) || find_crossing(board)) return false;
  const auto from_least = [](RotationSystem rotation) {
    for (std::vector<VertexId>& around : rotation)
      std::ranges::rotate(around, std::ranges::min_element(around));
    return rotation;
  };
  const RotationSystem drawn = from_least(rotation_of_drawing(board));
  if (drawn == from_least(embedding)) return true;
  for (std::vector<VertexId>& around : embedding) std::ranges::reverse(around);
  return drawn == from_least(embedding);
}

void take_attributes(RawBoard& raw, GivenGraph& given) {
  AttributedGraph graph;
  std::map<std::string, VertexId> ids;
  for (VertexId vertex = 0; const Vertex& own : raw.board.vertices()) {
    graph.add_node(own.name, std::move(given.vertex_attributes.at(vertex)));
    ids[own.name] = vertex++;
  }
  for (const Attributes& own : given.edge_attributes) {
    const auto [u, v] = raw.board.edges().at(graph.edges.size());
    graph.add_edge(graph.nodes.at(u).first, graph.nodes.at(v).first, way_in(own));
  }
  take_drawing(raw, graph, ids);
}

/// A drawing that does not show the embedding is set aside, or refused if either could be meant.
void take_embedding(RawBoard& raw, GivenGraph& given, const LoadOptions& options) {
  Board& board = raw.board;
  const Embedding& embedding = raw.rotation.emplace(std::move(given.embedding.value()));
  require_each_neighbour_once(board, embedding);
  if (given.cells_listed || options.ignore_drawing || drawing_shows(board, embedding)) return;
  if (has_drawing(board) && cycle_rank(board) > 0) {
    if (!given.embedding_in_doubt || !options.outer.empty() || find_crossing(board))
      raw.notes.emplace_back("its drawing does not show its embedding, and so is set aside");
    else if (usual_game({board, {}, &embedding}, {}).cells != cells_of_drawing(board))
      throw InputError(
          message("its drawing and the embedding that is stored with it give different cells; give "
                  "`pos` for the drawing, or `embedding` for the embedding"));
  }
  board = board.without_points();
}

}  // namespace

std::vector<Loaded> games_of(GivenGraph graph, const LoadOptions& options) {
  std::string place = printable(graph.board.name());
  RawBoard raw;
  raw.board = std::move(graph.board);
  raw.cells_listed = raw.check_cells = graph.cells_listed;
  raw.kind = std::move(graph.kind);
  if (!graph.vertex_attributes.empty()) at_place(place, [&] { take_attributes(raw, graph); });
  if (graph.embedding) at_place(place, [&] { take_embedding(raw, graph, options); });
  return complete(std::move(raw), place, options);
}

}  // namespace cycles
