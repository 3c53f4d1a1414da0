// Sorts a half's classes into orbits, under symmetries of the board that keep the half.
#pragma once

#include <vector>

#include "board/group.hpp"
#include "methods/blocks/gluing.hpp"

namespace cycles::detail {

/// Each orbit has one place for each symmetry: place `orbit * order + g` holds the image under g of
/// the orbit's first class. A class that some symmetry fixes is in several places.
struct Orbits {
  u32 order = 1;
  HostArray<ClassId> class_at;  ///< The class at each place.
  HostArray<u32> place_of;      ///< One of the places of each class.
  /// Orbits are numbered by level, and options are on lower levels. Each is on the highest level
  /// that it can be, so that a row is filled late and held for a short time.
  std::vector<u32> level_starts;

  [[nodiscard]] u32 size() const { return level_starts.back(); }
};

/// How the orbits that hold a threat are set apart from the others of their level, so that the
/// plane which bars threats can pass over them.
enum class Grouping : u8 { none, rows, columns };

Orbits find_orbits(const GluedHalf& half, const CompiledRules& rules, const Group& group,
                   Grouping grouping, MemoryBudget& memory);

}  // namespace cycles::detail
