// Input that gives an embedding: as its faces, or as the order of each vertex's neighbours.
#pragma once

#include <string>
#include <vector>

#include "io/read/raw_board.hpp"

namespace cycles::detail {

using NameLists = std::vector<std::vector<std::string>>;

/// Each list goes round a face. If every face is there, the outer one too, the longest becomes the
/// outer face. Otherwise they are the cells. Throws InputError.
RawBoard board_of_faces(const NameLists& faces);

/// Throws InputError unless the embedding is one of the board's graph.
void require_each_neighbour_once(const Board& board, const RotationSystem& embedding);

/// Whether the lists, each a vertex and then its neighbours, have every edge from both ends.
bool is_symmetric(const NameLists& lists);

/// Each list is a vertex and then its neighbours. The neighbours' order counts if `given` is
/// `embedding`, is in doubt if `given` is `automatic`, and is otherwise ignored. `plainly` is the
/// format that would ignore the order. Throws InputError, with `at_fault` at the list to blame.
RawBoard board_of_lists(const NameLists& lists, Format given, Format plainly,
                        std::size_t& at_fault);

}  // namespace cycles::detail
