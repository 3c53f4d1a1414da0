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

/// Whether the lists, each a vertex and then its neighbours, have every edge from both ends.
bool is_symmetric(const NameLists& lists);

/// Gives the board the order of those lists, as far as `format` says that it means something:
/// surely for `embedding`, perhaps for `automatic`, and otherwise not at all. `plainly` is the
/// format that would ignore it.
void take_order(RawBoard& raw, const NameLists& lists, Format format, Format plainly);

}  // namespace cycles::detail
