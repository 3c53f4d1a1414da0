// A board cut into an outer and an inner half, and the tables of each.
#pragma once

#include <vector>

#include "board/edge_sets.hpp"
#include "board/symmetry_tables.hpp"
#include "cycles/detail/half.hpp"

namespace cycles::detail {

/// Rules and symmetries renumbered so that the outer edges come first.
struct Split {
  CompiledRules rules;
  Group group;
  unsigned outer_edges = 0;

  [[nodiscard]] unsigned inner_edges() const {
    return static_cast<unsigned>(rules.edges()) - outer_edges;
  }
};

/// Every element of the group must keep the inner set.
Split make_split(const CompiledRules& rules, const Group& group, EdgeSet inner);

enum class Side : u8 { outer, inner };

struct HalfRules {
  bool no_death = false;
  bool normal_form = true;
  bool merge = true;
};

/// A half as a game for the level pipeline: level n holds its states with n edges marked.
template <class KeyType>
class Half {
 public:
  using Key = KeyType;
  using View = HalfView<Key>;

  Half(const Split& split, Side side, HalfRules rules);

  [[nodiscard]] const HalfRules& rules() const { return rules_; }
  [[nodiscard]] unsigned edges() const { return edges_; }
  [[nodiscard]] Key root() const { return all_darts<Key>(edges_); }
  [[nodiscard]] unsigned levels() const { return edges_ + 1; }
  /// No state of this level has more children.
  [[nodiscard]] u64 max_children(unsigned level) const { return u64{2} * (edges_ - level); }

  template <class Place>
  View view(Place&& place) const {
    return {place(patterns_), shared_cells_,      own_vertices_,     own_cells_,
            rules_.no_death,  rules_.normal_form, group_.view(place)};
  }

 private:
  unsigned edges_;
  HalfRules rules_;
  SymmetryTables<Key> group_;
  std::vector<Key> patterns_;
  u32 shared_cells_ = 0;
  u32 own_vertices_ = 0;
  u32 own_cells_ = 0;
};

}  // namespace cycles::detail
