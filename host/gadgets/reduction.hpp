// Takes a position apart. A small piece that hangs by one or two vertices and is a heap comes off,
// and frees them. What is left may fall into sections, from which more pieces come off.
#pragma once

#include "gadgets/web.hpp"

namespace cycles::detail {

struct LooseHeap {
  Section edges;
  unsigned size;
  /// The gadget with all that stays tied to it, when it alone is left in. Its moves change the
  /// nimber of the whole position just as they change the nimber of this section.
  Section neighbourhood;
};

/// The nimber of the position is the Nim sum of these heaps and sections.
struct Reduction {
  std::vector<LooseHeap> heaps;
  std::vector<Section> sections;
};

/// Looks for heaps with at most so much work, in the units of classes_within().
Reduction reduce(const Web& web, double work);

/// Whether a gadget falls apart, or has a smaller piece that comes off in every board.
bool is_reducible(const Board& board, std::span<const VertexId> terminals);

}  // namespace cycles::detail
