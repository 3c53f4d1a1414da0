// Turns permutations of darts into the masked rotations of board/key_symmetry.hpp.
#pragma once

#include <span>
#include <vector>

#include "board/group.hpp"
#include "board/key_symmetry.hpp"

namespace cycles::detail {

template <class Key>
class SymmetryTables {
 public:
  /// Shuffle g is element g.
  static SymmetryTables each(std::span<const Permutation> elements);
  /// A walk through the whole group in cheap steps.
  static SymmetryTables walk(const Group& group);

  template <class Place>
  SymmetryView<Key> view(Place&& place) const {
    return {place(rotations_), place(shuffles_)};
  }

 private:
  void add(const Permutation& permutation, bool chained);

  std::vector<Rotation<Key>> rotations_;
  std::vector<Shuffle> shuffles_;
};

}  // namespace cycles::detail
