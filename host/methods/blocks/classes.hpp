// A piece of a board is a set of its edges. Most markings of a piece play alike, whatever is on the
// rest of the board, and a class stands for all that do. A class is known by two things:
//
//   - its contact, which is all that the rest of the board can see of it (contacts.hpp);
//   - its options, the classes that its moves lead to.
//
// So the classes of a piece are a small game of their own, and this is its graph.
#pragma once

#include <span>
#include <vector>

#include "base/hash.hpp"
#include "base/keys.hpp"
#include "runtime/memory.hpp"

namespace cycles::detail {

using ClassId = u32;
using ContactId = u32;

/// A marking that breaks a rule has this value in place of its class or its contact.
inline constexpr u32 kIllegal = ~u32{0};

inline constexpr u32 kMaxTableEdges = 128;

/// The most patterns that two halves may share.
inline constexpr u32 kMaxShared = 64;

/// All that one half can see of a marking of the other. Bit p stands for shared pattern p.
struct Contact {
  u64 full;        ///< The live patterns that have every edge in this half marked.
  u64 one_left;    ///< The live cells that have one unmarked edge in this half.
  bool threat;     ///< One of this half's own cells can be completed.
  bool may_stick;  ///< The other half could leave this half without a move.

  friend bool operator==(const Contact&, const Contact&) = default;
};

/// Lists kept end to end: list i is items[starts[i]] up to items[starts[i + 1]].
struct ListsView {
  Span<const u32> starts;
  Span<const u32> items;

  CYCLES_INLINE Span<const u32> operator[](u64 i) const {
    return {items.data + starts[i], starts[i + 1] - starts[i]};
  }
};

struct Lists {
  HostArray<u32> starts;
  HostArray<u32> items;

  [[nodiscard]] u32 size() const { return static_cast<u32>(starts.size() - 1); }
  std::span<const u32> operator[](u64 i) const {
    return {items.data() + starts[i], items.data() + starts[i + 1]};
  }

  template <class Place>
  ListsView view(Place&& place) const {
    return {place(starts), place(items)};
  }
};

/// The few facts about a piece's classes that stay on the host while a device holds the rest.
struct Outline {
  /// Level i is the classes from level_starts[i] up to the next. Options are on lower levels.
  std::vector<ClassId> level_starts{0, 1};
  /// The unmarked piece, then the piece after each dart of each edge in the order of gluing.
  /// A dart that breaks a rule has kIllegal. For a store, see GlueStep instead.
  std::vector<ClassId> roots{0};
  u64 options = 0;  ///< The number of options of all classes together.

  [[nodiscard]] u32 size() const { return level_starts.back(); }
  [[nodiscard]] unsigned levels() const { return static_cast<unsigned>(level_starts.size() - 1); }
};

struct Classes {
  Outline outline;
  HostArray<ContactId> contacts;
  Lists options;  ///< Each list is sorted.
};

}  // namespace cycles::detail
