// Symmetries of the compiled rules: permutations of the darts that keep edges and patterns. They
// include the reversal of every arrow, and others that no drawing shows, such as reversing one
// component. Any subgroup is sound, so a huge group is simply cut down.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "board/automorphisms.hpp"
#include "board/patterns.hpp"
#include "cycles/detail/symmetry.hpp"

namespace cycles::detail {

/// Every element, sorted, so the identity is first.
using Group = std::vector<Permutation>;

Group trivial_group(std::size_t darts);

/// The group made by taking each generator in turn, unless that passes `max_order`.
Group generate(std::size_t darts, std::span<const Permutation> generators, std::size_t max_order);

Group find_symmetries(const CompiledRules& rules, std::size_t max_order);

/// Entry g * order + h is the index of "h, then g". The order is at most 256.
std::vector<u8> products_of(const Group& group);

template <class Key>
class SymmetryTables {
 public:
  /// For keys whose bit i is dart `first + i`. The group must keep that range of darts.
  SymmetryTables(const Group& group, Dart first, Dart darts) {
    for (const Permutation& element : group) {
      std::map<u32, Key> by_distance;
      for (Dart bit = 0; bit < darts; ++bit) {
        const Dart image = element[first + bit] - first;
        by_distance[(image + kKeyBits<Key> - bit) % kKeyBits<Key>] |= Key{1} << bit;
      }
      for (const auto& [distance, bits] : by_distance) rotations_.push_back({bits, distance});
      starts_.push_back(static_cast<u32>(rotations_.size()));
    }
  }

  template <class Place>
  SymmetryView<Key> view(Place&& place) const {
    return {place(rotations_), place(starts_)};
  }

 private:
  std::vector<Rotation<Key>> rotations_;
  std::vector<u32> starts_{0};
};

}  // namespace cycles::detail
