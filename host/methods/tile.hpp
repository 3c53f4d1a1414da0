// A table is filled in bands of columns, each from its first row to its last, so that only one
// band's rows are in memory at a time. What must outlast that moment is cut into tiles.
#pragma once

#include <compare>

#include "base/portable.hpp"

namespace cycles::detail {

/// The rows, or the columns, from `first` up to `end`.
struct Interval {
  u32 first = 0;
  u32 end = 0;

  [[nodiscard]] u32 size() const { return end - first; }
  [[nodiscard]] bool holds(u32 line) const { return first <= line && line < end; }
  [[nodiscard]] bool holds(Interval other) const {
    return first <= other.first && other.end <= end;
  }
  friend bool operator==(const Interval&, const Interval&) = default;
  friend auto operator<=>(const Interval&, const Interval&) = default;
};

/// Some rows of the band `from`, for the band `to`. Mail is for a later band, and has only the
/// columns that it needs. Any other tile has whole rows of the band, for a checkpoint or a store.
struct Tile {
  Interval rows;
  Interval from;
  Interval to;

  [[nodiscard]] bool is_mail() const { return from != to; }
  friend bool operator==(const Tile&, const Tile&) = default;
  friend auto operator<=>(const Tile&, const Tile&) = default;
};

struct Band {
  Interval columns;
  u32 rows_done = 0;  ///< Never more than in the band before.
};

}  // namespace cycles::detail
