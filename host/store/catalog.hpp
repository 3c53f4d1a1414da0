// How far a run has come, and where its pieces lie.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "cycles/detail/wide_key.hpp"
#include "store/packs.hpp"

namespace cycles::detail {

/// Consecutive states of one level.
struct Piece {
  u512 first = 0;
  u512 last = 0;
  u64 states = 0;
  Extent keys;
  std::optional<Extent> values;
  bool was_valued = false;  ///< It stays set when values that no state needs any more are dropped.
  u64 digest = 0;
};

using Pieces = std::vector<Piece>;

struct Catalog {
  std::vector<Pieces> levels;  ///< Those whose states are all known.
  u64 expanded = 0;            ///< Pieces of the last of them.
  /// For each later level, sorted runs of the states found so far.
  std::vector<std::vector<Pieces>> pending;

  [[nodiscard]] std::set<u32> packs() const {
    std::set<u32> named;
    const auto add = [&](const Pieces& pieces) {
      for (const Piece& piece : pieces) {
        named.insert(piece.keys.pack);
        if (piece.values) named.insert(piece.values->pack);
      }
    };
    for (const Pieces& level : levels) add(level);
    for (const std::vector<Pieces>& runs : pending) {
      for (const Pieces& run : runs) add(run);
    }
    return named;
  }
};

}  // namespace cycles::detail
