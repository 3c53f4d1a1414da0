// The keys that one task needs the values of, grouped by the piece that holds them.
#pragma once

#include "base/memory.hpp"
#include "solver/cpu/search.hpp"
#include "solver/streaming.hpp"

namespace cycles::detail::cpu {

/// For each piece, its view if it is in the present slice.
template <class Key>
using Present = std::vector<const PieceView<Key>*>;

template <class Key>
class Requests {
 public:
  static constexpr u64 kBytesEach = sizeof(Key) + sizeof(u32);

  /// One thread's scratch.
  struct Sorter {
    HostArray<PieceId> pieces;
    std::vector<u32> counts;
  };

  Requests() = default;

  /// Request i is for `keys[i]` on `level_of(key)`, and carries `tag_of(i)`.
  template <class LevelOf, class TagOf>
  Requests(std::span<const Key> keys, LevelOf level_of, TagOf tag_of, const PieceIndex<Key>& index,
           Sorter& sorter, MemoryBudget& memory)
      : keys_(memory, keys.size()), tags_(memory, keys.size()) {
    if (sorter.pieces.size() < keys.size())
      sorter.pieces.make_room(memory, keys.size() + keys.size() / 2);
    sorter.counts.resize(index.size() + 1);
    PieceId* const pieces = sorter.pieces.data();
    u32* const counts = sorter.counts.data();
    for (u64 i = 0; i < keys.size(); ++i) pieces[i] = index.piece_of(level_of(keys[i]), keys[i]);
    for (u64 i = 0; i < keys.size(); ++i) {
      if (counts[pieces[i]]++ == 0) groups_.push_back({pieces[i], 0});
    }
    if (counts[index.size()] != 0) throw std::logic_error("a level is missing");
    u32 end = 0;
    for (Group& group : groups_) group.end = end += std::exchange(counts[group.piece], end);
    for (u64 i = 0; i < keys.size(); ++i) {
      const u32 at = counts[pieces[i]]++;
      keys_[at] = keys[i];
      tags_[at] = tag_of(i);
    }
    for (const Group& group : groups_) counts[group.piece] = 0;
  }

  [[nodiscard]] u64 size() const { return keys_.size(); }

  void mark_pieces(std::vector<bool>& wanted) const {
    for (const Group& group : groups_) wanted[group.piece] = true;
  }

  /// Calls `visit(tag, piece, index in it)` for each request that the slice can answer.
  template <class Visit>
  void answer(const Present<Key>& present, Visit visit) const {
    u32 first = 0;
    for (const Group& group : groups_) {
      if (const PieceView<Key>* const piece = present[group.piece]) {
        const u32* const tags = &tags_[first];
        find_all<Key>(piece->keys, {&keys_[first], group.end - first},
                      [&](u64 i, u64 index) { visit(tags[i], *piece, index); });
      }
      first = group.end;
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

/// Streams the pieces that the tasks' `requests` need, and calls `visit(present, last)` on each
/// slice.
template <class Key, class Task, class Visit>
void stream_wanted(const std::vector<Task>& tasks, Finished<Key>& finished, Visit visit) {
  std::vector<bool> is_wanted(finished.index().size());
  for (const Task& task : tasks) task.requests.mark_pieces(is_wanted);
  std::vector<PieceId> wanted;
  for (PieceId id = 0; id < is_wanted.size(); ++id) {
    if (is_wanted[id]) wanted.push_back(id);
  }
  Present<Key> present(is_wanted.size());
  finished.for_each_slice(wanted, [&](std::span<const PieceView<Key>> slice, bool last) {
    for (const PieceView<Key>& piece : slice) present[piece.id] = &piece;
    visit(present, last);
    for (const PieceView<Key>& piece : slice) present[piece.id] = nullptr;
  });
}

}  // namespace cycles::detail::cpu
