#include "survey/packed_board.hpp"

namespace cycles::detail {

Json pack_board(const Board& board) {
  Json vertices = Json::array();
  for (const Vertex& vertex : board.vertices())
    vertices.push_back(Json::array({vertex.name, vertex.free}));
  Json edges = Json::array();
  for (const auto [u, v] : board.edges()) edges.push_back(Json::array({u, v}));
  return {{"name", board.name()},
          {"vertices", std::move(vertices)},
          {"edges", std::move(edges)},
          {"cells", board.cells()},
          {"other_embeddings", board.other_embeddings()}};
}

Board unpack_board(const Json& packed) {
  Board board(packed.at("name").get<std::string>());
  for (const Json& vertex : packed.at("vertices")) {
    const VertexId added = board.add_vertex(vertex.at(0).get<std::string>());
    if (vertex.at(1) == true) board.set_free(added);
  }
  for (const Json& edge : packed.at("edges")) board.add_edge(edge.at(0), edge.at(1));
  for (const Json& cell : packed.at("cells")) board.add_cell(cell.get<Cell>());
  board.set_other_embeddings(packed.at("other_embeddings"));
  return board;
}

Json pack_position(const Position& position) {
  Json played = Json::array();
  for (const auto [from, to] : position.played()) played.push_back(Json::array({from, to}));
  return {{"board", pack_board(position.board())}, {"played", std::move(played)}};
}

Position unpack_position(const Json& packed) {
  std::vector<Move> played;
  for (const Json& move : packed.at("played")) played.push_back({move.at(0), move.at(1)});
  return Position::with_arrows(unpack_board(packed.at("board")), played);
}

}  // namespace cycles::detail
