// Numbers a board's edges for the parts method: each thread in a row, and like threads side by
// side.
#pragma once

#include <vector>

#include "board/group.hpp"
#include "methods/parts/view.hpp"

namespace cycles::detail {

inline constexpr unsigned kMaxPartsEdges = kKeyBits<u512> / 2;

/// Everything that fixes the keys of a run.
struct PartsLayout {
  CompiledRules compiled;
  PartsRules rules;
  std::vector<u32> thread_edges;  ///< The length of each thread, in the order of the edges.
  bool sort_gaps = false;
  /// A whole group, or with `only_generators`, the identity and some elements of one.
  std::vector<Permutation> symmetries;
  bool only_generators = false;
  double group_order = 1;

  [[nodiscard]] unsigned edges() const { return static_cast<unsigned>(compiled.edges()); }
};

/// The key of a marking has the darts that are still possible.
template <class Key>
Key key_of(std::span<const Arrow> marking) {
  Key key = 0;
  for (EdgeId edge = 0; edge < marking.size(); ++edge)
    key |= Key{marking[edge] == Arrow::none      ? 3U
               : marking[edge] == Arrow::forward ? 1U
                                                 : 2U}
           << 2 * edge;
  return key;
}

PartsLayout lay_out_parts(const CompiledRules& compiled, PartsRules rules, bool symmetry,
                          bool sort_gaps);

/// For each edge, whether the next one follows it on a thread.
std::vector<bool> joints_of(const PartsLayout& layout);

/// Whether the pattern is one of the two at a joint.
bool is_at_joint(const Pattern& pattern, const std::vector<bool>& joints);

struct EdgeRange {
  EdgeId first;
  u32 edges;
};

/// The threads on which the order of the gaps is worth forgetting.
std::vector<EdgeRange> sorted_threads(const PartsLayout& layout);

/// Whether a table of all 4^edges states of a thread is small, and small beside the run.
inline bool has_table(const PartsLayout& layout, u32 thread_edges) {
  return thread_edges <= 10 && 2 * thread_edges <= layout.edges() + 2;
}

// Predicts how many states the parts method finds, by sampling.

struct PartsEstimate {
  double states = 0;
  double open_edges = 0;  ///< In a state, on average.
  double parts = 1;       ///< That a move leaves, on average.
};

/// Looks at about this many parts.
PartsEstimate estimate_parts(const PartsLayout& layout, unsigned parts);

}  // namespace cycles::detail
