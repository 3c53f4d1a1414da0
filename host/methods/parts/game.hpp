// The tables of the Game of Cycles for the parts method.
#pragma once

#include <vector>

#include "board/symmetry_tables.hpp"
#include "methods/parts/layout.hpp"

namespace cycles::detail {

template <class KeyType>
class CyclesParts {
 public:
  using Key = KeyType;
  using View = PartsView<Key>;

  /// The layout must outlive the game.
  explicit CyclesParts(const PartsLayout& layout);

  [[nodiscard]] const PartsLayout& layout() const { return layout_; }
  [[nodiscard]] Key root() const { return all_darts<Key>(edges_); }
  /// Level n holds the parts with all but n edges unmarked.
  [[nodiscard]] unsigned levels() const { return edges_ + 1; }
  [[nodiscard]] u64 max_moves(unsigned level) const { return u64{2} * (edges_ - level); }

  template <class Place>
  View view(Place&& place) const {
    return {layout_.rules,    edges_,
            joints_,          place(patterns_),
            first_cell_,      group_.view(place),
            only_generators_, {place(threads_), place(tables_)}};
  }

 private:
  void add_thread(EdgeId first, u32 edges);

  const PartsLayout& layout_;
  u32 edges_;
  Joints<Key> joints_{0};
  std::vector<Key> patterns_;
  u32 first_cell_ = 0;
  SymmetryTables<Key> group_;
  bool only_generators_;
  std::vector<Thread> threads_;
  std::vector<u32> tables_;
};

}  // namespace cycles::detail
