// The inner half is small enough to hold as a graph, and most of its states play alike. Two states
// are one class, and share one bit of every block, when no outer state can tell them apart:
//
//   - they have the same Contact, and their moves lead to the same classes; or
//   - they have the same Contact, and one has the other's moves plus some that can each be
//     answered by moving to the other. Such moves do not change a mex. This step is left out
//     under misère rules, where it fails for a state with no move.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/blocks/split.hpp"
#include "solver/context.hpp"

namespace cycles::detail {

using ClassId = u32;

struct InnerClass {
  u64 state;  ///< One of its members.
  Contact contact;
  u32 height;                    ///< The longest play from it.
  std::vector<ClassId> options;  ///< Sorted. Each has a lower number than this class.
};

struct InnerClasses {
  u32 order = 1;  ///< Of the symmetry group.
  std::vector<InnerClass> classes;
  std::vector<ClassId> images;  ///< images[c * order + g] is the image of class c under g.
  std::vector<std::pair<u64, ClassId>> members;  ///< Each canonical state, sorted.
  ClassId root = 0;
  std::vector<std::optional<ClassId>> after_dart;  ///< For each dart that is legal at the root.
  u64 states = 0;                                  ///< Before merging, up to symmetry.

  [[nodiscard]] ClassId image(ClassId of, u32 element) const {
    return images[u64{of} * order + element];
  }
};

/// Gives up, with nothing, on finding more than `max_classes`. With `indexed`, lists the members.
std::optional<InnerClasses> find_inner_classes(const Half<u64>& half, std::span<const u8> products,
                                               bool misere, u64 max_classes, bool indexed,
                                               Context& context);

}  // namespace cycles::detail
