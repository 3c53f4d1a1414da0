#include "io/read/raw_board.hpp"

#include "base/message.hpp"
#include "base/text.hpp"
#include "board/plane/faces.hpp"
#include "cycles/constructions.hpp"
#include "cycles/notation.hpp"

namespace cycles::detail {
namespace {

/// A rogue edge is named by its leaf, or as a move is.
VertexId leaf_named(const Board& board, std::string_view word) {
  if (const auto vertex = board.find_vertex(word)) return *vertex;
  const Move edge = parse_move(board, word);
  return graph_of(board)[edge.from].size() == 1 ? edge.from : edge.to;
}

}  // namespace

Board constructed(Board board, const LoadOptions& options) {
  at_place([] { return message("`rogue`"); },
           [&] {
             for (const VertexId vertex : parse_vertices(board, options.rogue))
               board = with_rogue_edge(std::move(board), vertex);
           });
  for (const std::string& fold : options.folds) {
    at_place([&] { return message("`folds = {}`", printable(fold)); },
             [&] {
               const std::vector<std::string_view> words = split_list(board, fold);
               if (words.size() != 2)
                 throw InputError("name two rogue edges, or their leaves, as in a,g");
               board = folded(board, leaf_named(board, words[0]), leaf_named(board, words[1]));
             });
  }
  return board;
}

}  // namespace cycles::detail
