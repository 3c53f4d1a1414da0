// The children whose values one task needs, grouped by the piece that holds them. A level store
// brings the pieces by in any order, and each answers its group.
#pragma once

#include <stdexcept>

#include "methods/catalog.hpp"
#include "runtime/memory.hpp"

namespace cycles::detail {

/// Calls `visit(i, index in sorted)` for each wanted key, and throws std::logic_error if one is
/// absent. Searches run side by side and without branches, so that their cache misses overlap.
template <class Key, class Visit>
void find_all(std::span<const Key> sorted, std::span<const Key> wanted, Visit visit) {
  constexpr u64 kAtOnce = 16;
  for (u64 first = 0; first < wanted.size(); first += kAtOnce) {
    const u64 count = std::min(kAtOnce, wanted.size() - first);
    const Key* const keys = &wanted[first];
    Array<const Key*, kAtOnce> at;
    for (u64 i = 0; i < kAtOnce; ++i) at[i] = sorted.data();
    for (u64 span = sorted.size(); span > 1; span -= span / 2) {
      const u64 half = span / 2;
      for (u64 i = 0; i < count; ++i) at[i] += half & -u64{at[i][half] <= keys[i]};
    }
    for (u64 i = 0; i < count; ++i) {
      if (*at[i] != keys[i]) throw std::logic_error("a child is missing from its level");
      visit(first + i, static_cast<u64>(at[i] - sorted.data()));
    }
  }
}

template <class Key>
class Requests {
 public:
  static constexpr u64 kBytesEach = sizeof(Key) + sizeof(u32);

  Requests() = default;

  /// Request i is for `keys[i]`, which is on `level_of(key)`. Its tag tells the asker what for.
  template <class LevelOf>
  Requests(std::span<const Key> keys, std::span<const u32> tags, LevelOf level_of,
           const PieceIndex<Key>& index, MemoryBudget& memory)
      : keys_(memory, keys.size()), tags_(memory, keys.size()) {
    std::vector<PieceId> pieces(keys.size());
    std::vector<u32> counts(index.size() + 1);
    for (u64 i = 0; i < keys.size(); ++i) pieces[i] = index.piece_of(level_of(keys[i]), keys[i]);
    for (const PieceId piece : pieces) {
      if (counts[piece]++ == 0) groups_.push_back({piece, 0});
    }
    if (counts.back() != 0) throw std::logic_error("a child is missing, with all of its level");
    u32 end = 0;
    for (Group& group : groups_) group.end = end += std::exchange(counts[group.piece], end);
    for (u64 i = 0; i < keys.size(); ++i) {
      const u32 at = counts[pieces[i]]++;
      keys_[at] = keys[i];
      tags_[at] = tags[i];
    }
  }

  /// Calls `visit(piece, the keys wanted from it, their tags)`.
  template <class Visit>
  void for_each_group(Visit visit) const {
    u32 first = 0;
    for (const auto [piece, end] : groups_) {
      visit(piece, std::span(&keys_[first], end - first), &tags_[first]);
      first = end;
    }
  }

 private:
  struct Group {
    PieceId piece;
    u32 end;
  };

  HostArray<Key> keys_;
  HostArray<u32> tags_;
  std::vector<Group> groups_;
};

}  // namespace cycles::detail
