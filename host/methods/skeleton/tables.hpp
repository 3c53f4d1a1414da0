// All that the kernels need in order to fill a skeleton's tables, and the kernels themselves.
#pragma once

#include <span>
#include <vector>

#include "methods/placement.hpp"
#include "methods/skeleton/entry.hpp"
#include "runtime/context.hpp"

namespace cycles::detail::skeleton {

struct Tables {
  std::vector<Image> images;
  std::vector<u64> starts;
  std::vector<u8> contacts;
  /// Every move that stays on an axis leads to a lower state, and an axis lists the lowest first.
  std::vector<u32> heights;
  std::vector<Axis> axes;
  std::vector<Projection> projections;
  std::vector<Exit> exits;
  std::vector<Layout> layouts;  ///< Exits lead only to earlier tables.

  template <class Place>
  [[nodiscard]] TablesView view(Place place) const {
    return {place(images),      place(starts), place(contacts), place(axes),
            place(projections), place(exits),  place(layouts)};
  }
};

/// A table's rows by level, which is the sum of their heights. Rows of one level do not depend on
/// each other.
struct RowLevels {
  RowLevels(const Tables& tables, const Layout& layout, MemoryBudget& memory);

  [[nodiscard]] u64 size() const { return starts.size() - 1; }

  HostArray<u32> rows;
  std::vector<u64> starts;  ///< Where each level starts in `rows`, and where the last ends.
};

}  // namespace cycles::detail::skeleton

// Each fills all values but the first, which is 0. A device throws DeviceFull if they do not fit.
namespace cycles::detail {
CYCLES_KERNELS(void fill_skeleton(const skeleton::Tables& tables, std::span<u16> values,
                                  Context& context);)
}  // namespace cycles::detail
