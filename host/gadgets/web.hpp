// What ties the markable edges of a position together: the vertices that could still become a sink
// or a source, and the cells that could still be completed.
//
// A section is a set of those edges, played with just the ties that lie wholly inside it. So to
// take edges out of a section frees their vertices.
#pragma once

#include "gadgets/classes.hpp"

namespace cycles::detail {

/// Edges of the board, in rising order.
using Section = std::vector<EdgeId>;

struct Tie {
  PatternKind kind;
  u32 index;                                ///< Of its vertex or its cell.
  std::vector<std::vector<Dart>> patterns;  ///< The unmarked darts of its one or two live patterns.
};

class Web {
 public:
  /// The position must outlive the web, and `rules` are its compiled rules.
  Web(const Position& position, const CompiledRules& rules);

  [[nodiscard]] const Section& all() const { return all_; }
  [[nodiscard]] const Tie& tie(u32 id) const { return ties_[id]; }
  [[nodiscard]] const std::vector<u32>& ties_on(EdgeId edge) const { return ties_on_[edge]; }

  /// The section as a position on a board of its own, whose edge i is edge i of the section.
  [[nodiscard]] Position position_of(const Section& section) const;

 private:
  const Position& position_;
  Section all_;
  std::vector<Tie> ties_;
  std::vector<std::vector<u32>> ties_on_;
};

/// A section and its ties, numbered from 0, so that work on it takes no longer than it is large.
struct SectionView {
  SectionView(const Web& web, Section section);

  /// The edges that these lead to, in rising order, through the ties that `crosses`. It stops once
  /// it has more than `most`.
  [[nodiscard]] std::vector<u32> flood(std::vector<u32> from, std::size_t most,
                                       const std::function<bool(u32 tie)>& crosses) const;
  [[nodiscard]] Section on_board(std::span<const u32> own_edges) const;
  /// Some edges, in rising order, as a gadget. The ties that they share with others are its ports.
  [[nodiscard]] GadgetRules rules_of(std::span<const u32> own_edges) const;
  /// The largest sections in it that no tie joins.
  [[nodiscard]] std::vector<Section> components() const;

  Section edges;
  std::vector<const Tie*> ties;
  std::vector<std::vector<u32>> edges_in;  ///< The edges of each tie.
  std::vector<std::vector<u32>> ties_on;   ///< The ties of each edge.

 private:
  // What a flood has met bears its number.
  mutable std::vector<u32> edge_marks_;
  mutable std::vector<u32> tie_marks_;
  mutable u32 floods_ = 0;
};

}  // namespace cycles::detail
