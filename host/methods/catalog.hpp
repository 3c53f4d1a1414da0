// A run's states are sorted into levels, and each level is cut into pieces: ranges of consecutive
// keys, all of one length but the last. The catalog lists the pieces, and says how far the run has
// come. It is all that a checkpoint needs beside the pieces themselves. A table has tiles and bands
// in place of pieces and levels.
#pragma once

#include <algorithm>
#include <compare>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "base/keys.hpp"
#include "base/portable.hpp"

namespace cycles::detail {

// A table is filled in bands of columns, each from its first row to its last, so that only one
// band's rows are in memory at a time. What must outlast that moment is cut into tiles.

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

/// Some rows of the band `from`, for the band `to`. A halo is for a later band, and has only the
/// columns that it needs. Any other tile has whole rows of the band, for a checkpoint or a store.
struct Tile {
  Interval rows;
  Interval from;
  Interval to;

  [[nodiscard]] bool is_halo() const { return from != to; }
  friend bool operator==(const Tile&, const Tile&) = default;
  friend auto operator<=>(const Tile&, const Tile&) = default;
};

struct Band {
  Interval columns;
  u32 rows_done = 0;  ///< Never more than in the band before.
};

/// Where some bytes lie on disk, and their checksum.
struct Extent {
  u32 pack = 0;
  u64 offset = 0;
  u64 bytes = 0;
  u64 checksum = 0;
};

struct Piece {
  u512 first = 0;
  u512 last = 0;
  u64 states = 0;
  Extent keys;
  std::optional<Extent> values;
  bool was_valued = false;  ///< It is set even if the values are only in memory.
  u64 digest = 0;

  /// For sorted keys, at least one.
  template <class Key>
  static Piece of(std::span<const Key> sorted) {
    return {resized<u512>(sorted.front()), resized<u512>(sorted.back()), sorted.size(), {}, {}};
  }
};

using Pieces = std::vector<Piece>;

template <class Key>
Pieces cut_into_pieces(std::span<const Key> keys, u64 piece_states) {
  Pieces pieces;
  for (u64 first = 0; first < keys.size(); first += piece_states) {
    pieces.push_back(Piece::of(keys.subspan(first, std::min(piece_states, keys.size() - first))));
  }
  return pieces;
}

inline u64 count_states(std::span<const Piece> pieces) {
  u64 states = 0;
  for (const Piece& piece : pieces) states += piece.states;
  return states;
}

struct Catalog {
  std::vector<Pieces> levels;  ///< Those whose states are all known.
  u64 expanded = 0;            ///< Pieces of the last of them.
  /// For each later level, sorted runs of the states found so far, if they were written to disk.
  std::vector<std::vector<Pieces>> pending;

  std::vector<Band> bands;
  std::map<Tile, Extent> tiles;
  std::vector<u64> sums;  ///< What the bands have added up so far, such as digests.
  /// A hash of whatever gives rows and columns their meaning and is worked out anew at each start.
  u64 fingerprint = 0;

  [[nodiscard]] bool is_empty() const { return levels.empty() && bands.empty(); }
};

/// The pieces of one level from `first` up to `end`.
struct PieceRange {
  unsigned level;
  u64 first;
  u64 end;

  [[nodiscard]] u64 size() const { return end - first; }
};

/// The pieces of all levels are also numbered in one row, by level and then by key.
using PieceId = u32;

/// Finds the piece that holds a key.
template <class Key>
struct PieceIndex {
  explicit PieceIndex(const Catalog& catalog) {
    for (const Pieces& level : catalog.levels) {
      for (const Piece& piece : level) first_keys.push_back(resized<Key>(piece.first));
      level_starts.push_back(static_cast<PieceId>(first_keys.size()));
    }
  }

  [[nodiscard]] PieceId size() const { return level_starts.back(); }

  /// The only piece that can hold this key; size() if its level is empty.
  [[nodiscard]] PieceId piece_of(unsigned level, const Key& key) const {
    const PieceId first = level_starts[level];
    const u64 count = level_starts[level + 1] - first;
    if (count == 0) return size();
    return first + static_cast<PieceId>(search(&first_keys[first], count, key));
  }

  /// A piece's level, and its place there.
  [[nodiscard]] PieceRange range_of(PieceId id) const {
    const auto start = std::ranges::upper_bound(level_starts, id) - 1;
    return {static_cast<unsigned>(start - level_starts.begin()), id - *start, id - *start + 1};
  }

  std::vector<PieceId> level_starts{0};  ///< One more than there are levels.
  std::vector<Key> first_keys;
};

/// A finished piece in memory, or some of its states.
template <class Key>
struct PieceView {
  PieceId id;
  std::span<const Key> keys;
  const std::byte* values;

  /// Null if the state is not here.
  [[nodiscard]] const std::byte* find(const Key& key, u64 value_bytes) const {
    const u64 at = search(keys.data(), keys.size(), key);
    return !keys.empty() && keys[at] == key ? values + at * value_bytes : nullptr;
  }
};

}  // namespace cycles::detail
